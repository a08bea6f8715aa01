import { useVirtualizer } from '@tanstack/react-virtual'
import { useMemo, useRef, type ReactNode } from 'react'

const LINE_HEIGHT = 18
/** A longer line is shown in pieces: one row of megabytes would stall the page. */
const ROW = /[^\n]{1,4000}\n?|\n/g
const MARK = /(REDACTED-[A-Z]+(?:-\d+)?|anon_[a-z]+_[0-9a-z]+)/

/** The very text of an export, with what was replaced marked. */
export function TextPreview({ name, text }: { name: string; text: string }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const rows = useMemo(() => text.match(ROW) ?? [], [text])
  // eslint-disable-next-line react-hooks/incompatible-library -- it concerns the React Compiler, which is not used
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 20,
    paddingStart: 12,
    paddingEnd: 12,
  })
  return (
    <div
      ref={scroller}
      className="export-text mono"
      role="region"
      aria-label={`Text of ${name}`}
      tabIndex={0}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        <div style={{ transform: `translateY(${virtualizer.getVirtualItems()[0]?.start ?? 0}px)` }}>
          {virtualizer.getVirtualItems().map(({ index, key }) => (
            <div key={key} data-index={index} ref={virtualizer.measureElement} className="export-row">
              {(rows[index] ?? '')
                .trimEnd()
                .split(MARK)
                .map((piece, at) => (at % 2 === 1 ? <mark key={at}>{piece}</mark> : piece))}
            </div>
          ))}
        </div>
      </div>
    </div>
  )
}
