import { useState, type KeyboardEvent } from 'react'
import type { Bar } from '../../../core/scene/timeline/data/bar'
import { clamp } from '../../../core/scene/timeline/data/interval'
import { soleBar, type Row } from '../../../core/scene/timeline/rows/row'
import type { RowList } from '../../../core/scene/timeline/rows/row-list'

interface CursorProps {
  list: RowList
  selected: Bar | null
  orderKey: string
  pageRows: number
  onPick: (bar: Bar) => void
  onFold: (key: string, open: boolean) => void
  onFrame: (bar: Bar) => void
}

interface RowCursor {
  currentRow: number | null
  /** Changes when the cursor moves, and not when the data is read again. */
  cursorKey: string
  /** Makes a row the current one, and picks one of its bars. */
  visit: (index: number, bar: Bar | null) => void
  onKeyDown: (event: KeyboardEvent) => void
}

function keyOf(bar: Bar | null): string {
  return bar?.vertex ? `${bar.walkId} ${bar.vertex.id}` : ''
}

/** The current row is the selected vertex's, unless the user has since stepped onto a row that is no vertex. */
export function useRowCursor({
  list,
  selected,
  orderKey,
  pageRows,
  onPick,
  onFold,
  onFrame,
}: CursorProps): RowCursor {
  const [aside, setAside] = useState<{ index: number; bar: Bar | null; holdsFor: string } | null>(null)
  const { rows } = list
  const stepped =
    aside?.holdsFor === `${orderKey} ${keyOf(selected)}` && aside.index < rows.length ? aside : null
  const currentRow = stepped ? stepped.index : list.rowOf(selected)
  const currentBar = stepped ? stepped.bar : selected

  const visit = (index: number, bar: Bar | null): void => {
    const isVertex = bar !== null && (rows[index]?.kind === 'vertex' || rows[index]?.kind === 'lane')
    setAside(isVertex ? null : { index, bar, holdsFor: `${orderKey} ${keyOf(bar?.vertex ? bar : selected)}` })
    if (bar) onPick(bar)
  }
  const moveTo = (wanted: number): void => {
    const index = clamp(wanted, 0, rows.length - 1)
    const row = rows[index]
    if (row) visit(index, row.kind === 'group' ? null : (soleBar(row) ?? barNear(row, currentBar)))
  }
  const sideways = (step: 1 | -1): void => {
    const row = rows[currentRow ?? -1]
    if (!row || currentRow === null) return
    if (row.fold && row.fold.open !== step > 0) return onFold(row.fold.key, step > 0)
    const inRow = row.kind === 'lane' || row.kind === 'calls'
    const neighbour = inRow && currentBar ? row.bars[row.bars.indexOf(currentBar) + step] : undefined
    if (neighbour) visit(currentRow, neighbour)
    else if (step < 0 && row.depth > 0)
      moveTo(rows.findLastIndex((above, index) => index < currentRow && above.depth < row.depth))
  }
  const from = currentRow ?? -1
  const actions: Record<string, () => void> = {
    ArrowDown: () => moveTo(from + 1),
    ArrowUp: () => moveTo(from - 1),
    PageDown: () => moveTo(from + pageRows),
    PageUp: () => moveTo(from - pageRows),
    Home: () => moveTo(0),
    End: () => moveTo(rows.length - 1),
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    Enter: () => currentBar && onFrame(currentBar),
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = actions[event.key]
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    action()
  }
  return { currentRow, cursorKey: `${keyOf(selected)} ${stepped?.index}`, visit, onKeyDown }
}

/** Stepping from lane to lane stays at the same time. */
function barNear({ bars }: Row, from: Bar | null): Bar | null {
  const at = from?.extent?.start ?? -Infinity
  return bars.find(({ extent }) => extent !== null && extent.end > at) ?? bars.at(-1) ?? null
}
