import { useEffect, useEffectEvent, useLayoutEffect, type RefObject } from 'react'
import { padded, type Interval } from '../../../core/scene/timeline/data/interval'
import { ROW_HEIGHT } from '../../../core/scene/timeline/draw/layout'
import { rowsInView } from '../../../core/scene/timeline/draw/row-shapes'
import { soleBar, worksIn, type Row } from '../../../core/scene/timeline/rows/row'

interface RowScroll {
  rows: readonly Row[]
  /** Null for the whole domain: its growth moves nothing. */
  range: Interval | null
  /** The row to keep in sight. */
  wantedRow: number | null
  /** It is scrolled to when this changes, and not when the rows merely grow. */
  wantedKey: string
  /** When this changes, the list starts from the top. */
  orderKey: string
  /** The user is moving the rows by hand. */
  panning: boolean
}

/** After the range has rested this long, the rows follow it. */
const REST_MS = 160
const ROWS_OF_CONTEXT = 2

/** Scrolls to the selection, and to the work in the range once none of the rows in view has any. */
export function useRowScroll(scroller: RefObject<HTMLElement | null>, scroll: RowScroll): void {
  const { rows, range, wantedRow, wantedKey, orderKey, panning } = scroll

  const showWanted = useEffectEvent(() => {
    if (scroller.current && wantedRow !== null) reveal(scroller.current, wantedRow)
  })
  useLayoutEffect(() => void scroller.current?.scrollTo({ top: 0 }), [scroller, orderKey])
  useLayoutEffect(() => showWanted(), [wantedKey, orderKey])

  // A walk opens on its first failure, however far down that is.
  const showFailure = useEffectEvent(() => {
    const failed = rows.findIndex((row) => row.kind === 'vertex' && soleBar(row)?.tone === 'failed')
    if (scroller.current && wantedRow === null && !range && failed >= 0) reveal(scroller.current, failed)
  })
  useLayoutEffect(() => showFailure(), [])

  const followRange = useEffectEvent(() => {
    if (!scroller.current || !range) return
    const { clientHeight: height, scrollTop } = scroller.current
    const { first, end } = rowsInView({ height, scrollTop }, rows.length)
    if (wantedRow !== null && wantedRow >= first && wantedRow < end) return
    // A bar that only grazes an edge of the range shows nothing.
    const core = padded(range, -0.1)
    if (rows.slice(first, end).some((row) => worksIn(row, core))) return
    // One long bar may stand far above all that starts here.
    const starting = rows.findIndex(
      (row) => worksIn(row, core) && !worksIn(row, { from: range.from, to: range.from }),
    )
    const working = starting >= 0 ? starting : rows.findIndex((row) => worksIn(row, range))
    if (working >= 0) scroller.current.scrollTo({ top: (working - ROWS_OF_CONTEXT) * ROW_HEIGHT })
  })
  const isPanning = useEffectEvent(() => panning)
  useEffect(() => {
    if (isPanning()) return
    const timer = setTimeout(() => followRange(), REST_MS)
    return () => clearTimeout(timer)
  }, [range?.from, range?.to])
}

/** A row just out of sight comes to the edge, as when stepping with the keys. A far one comes near the top. */
function reveal(scroller: HTMLElement, row: number): void {
  const { scrollTop, clientHeight } = scroller
  const top = row * ROW_HEIGHT
  const nearest = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight))
  scroller.scrollTo({
    top: Math.abs(nearest - scrollTop) <= 2 * ROW_HEIGHT ? nearest : top - clientHeight / 3,
  })
}
