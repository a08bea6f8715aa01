import { useState, type ReactNode } from 'react'
import type { ComparisonFormat } from '../../core/model'
import type { RunPair } from '../../preload/bridge'
import { bridge } from '../data/bridge'
import { attempt } from '../data/window-state'
import { SharingWarning } from '../export/sharing-warning'
import { Button } from '../ui/button'

export function ComparisonExports({ pair }: { pair: RunPair }): ReactNode {
  const [done, setDone] = useState<string | null>(null)
  const save = (format: ComparisonFormat): void =>
    attempt(bridge.saveComparison(pair, format).then((name) => setDone(name && `Saved ${name}`)))
  const copy = (): void => attempt(bridge.copyComparison(pair).then(() => setDone('Copied')))
  return (
    <>
      <SharingWarning isRedacted />
      <span className="export-outcome" role="status">
        {done}
      </span>
      <Button onClick={copy}>Copy Markdown</Button>
      <Button onClick={() => save('markdown')}>Save Markdown…</Button>
      <Button variant="primary" onClick={() => save('svg')}>
        Save SVG…
      </Button>
    </>
  )
}
