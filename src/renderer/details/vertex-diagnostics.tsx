import type { ReactNode } from 'react'
import type { Diagnostic } from '../../core/model'
import { useWorkspace } from '../state/workspace'
import { LinkButton } from '../ui/button'
import { ShortList } from '../ui/short-list'

export function Diagnostics({ diagnostics }: { diagnostics: Diagnostic[] }): ReactNode {
  if (diagnostics.length === 0) return null
  return (
    <div role="group" aria-label="Errors and warnings">
      <ShortList items={diagnostics} atFirst={3}>
        {({ severity, summary, detail, line }) => (
          <div className={`diagnostic tone-${severity}`}>
            <p>
              <strong>{severity === 'error' ? 'Error' : 'Warning'}:</strong> {summary}
            </p>
            {detail && <pre>{detail}</pre>}
            <LinkButton onClick={() => useWorkspace.getState().go({ line })}>Line {line}</LinkButton>
          </div>
        )}
      </ShortList>
    </div>
  )
}
