import type { ReactNode } from 'react'
import type { VertexRow } from '../../core/model'
import { useWorkspace } from '../state/workspace'
import { StatusIcon } from '../ui/badge'
import { VertexName } from '../ui/vertex-name'

interface FactProps {
  label: ReactNode
  hint?: string
  strong?: boolean
  children: ReactNode
}

/** One row of a `dl`. */
export function Fact({ label, hint, strong, children }: FactProps): ReactNode {
  return (
    <div className={strong ? 'fact fact-strong' : 'fact'}>
      <dt title={hint}>{label}</dt>
      <dd className="figure">{children}</dd>
    </div>
  )
}

/** Selects a vertex of the current walk. Children stand at the row's right end. */
export function VertexLink({ vertex, children }: { vertex: VertexRow; children?: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      className="detail-row detail-link"
      onClick={() => useWorkspace.getState().go({ vertexId: vertex.id })}
    >
      {vertex.status !== 'done' && <StatusIcon status={vertex.status} />}
      <VertexName name={vertex.name} />
      <span className="detail-aside">{children}</span>
    </button>
  )
}

interface LineLinkProps {
  line: number
  title?: string
  aside?: ReactNode
  children: ReactNode
}

/** Shows the line that proves the row. */
export function LineLink({ line, title, aside, children }: LineLinkProps): ReactNode {
  const shown = useWorkspace((place) => place.line === line)
  return (
    <button
      type="button"
      className="detail-row"
      aria-current={shown}
      title={`${title ? `${title}\n` : ''}Line ${line}`}
      onClick={() => useWorkspace.getState().go({ line })}
    >
      <span className="detail-words">{children}</span>
      <span className="detail-aside">{aside}</span>
    </button>
  )
}
