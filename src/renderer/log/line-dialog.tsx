import type { ReactNode } from 'react'
import { countOf, formatCount, type LogRow } from '../../core/model'
import { bridge } from '../data/bridge'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'

/** Laying out more than this would stall the page. Copying takes all of the line. */
const MOST_CHARACTERS = 100_000

export function LineDialog({ row, onClose }: { row: LogRow; onClose: () => void }): ReactNode {
  const leftOut = row.text.length - MOST_CHARACTERS
  const copy = (): void => {
    bridge.copyText(row.text)
    onClose()
  }
  const footer = (
    <>
      {leftOut > 0 && (
        <span className="muted">Copy the line to get its other {countOf(leftOut, 'character')}.</span>
      )}
      <Button onClick={copy}>Copy</Button>
    </>
  )
  return (
    <Dialog title={`Line ${formatCount(row.line)}`} footer={footer} onClose={onClose}>
      <pre className="whole-line" tabIndex={0} data-autofocus>
        {row.text.slice(0, MOST_CHARACTERS)}
      </pre>
    </Dialog>
  )
}
