import './details.css'
import { useLayoutEffect, useRef, type MouseEvent, type ReactNode } from 'react'
import type { VertexRef, WalkData } from '../../core/model'
import { useLogQuery, useWalk } from '../data/queries'
import type { Current } from '../state/current'
import { useSelection, useOtherBuildId } from '../state/selection'
import { ErrorState, Loaded } from '../ui/states'
import { RunSummaryFacts, WalkSummaryFacts } from './summaries'
import { Calls } from './vertex-calls'
import { Diagnostics } from './vertex-diagnostics'
import { Elsewhere } from './vertex-elsewhere'
import { VertexFacts, VertexHeading } from './vertex-facts'
import { VertexRelations } from './vertex-relations'
import { Steps } from './vertex-steps'

/** A link to another vertex goes away with the old details, and would take the keyboard's place with it. */
function keepFocus({ target, currentTarget }: MouseEvent<HTMLElement>): void {
  if (target instanceof Element && target.closest('.detail-link'))
    currentTarget.focus({ preventScroll: true })
}

export function DetailsPane(current: Current): ReactNode {
  const { run } = current
  const walk = useOtherBuildId(current.walk) === null ? current.walk : null
  const selection = useSelection(walk)
  const query = useWalk(walk?.id ?? null)
  const pane = useRef<HTMLElement>(null)
  useLayoutEffect(() => {
    pane.current?.scrollTo(0, 0)
  }, [selection])
  const shown = (data: WalkData): ReactNode =>
    selection ? (
      <SelectedVertex current={current} walk={data} selection={selection} />
    ) : (
      <WalkSummaryFacts run={run} walk={data} />
    )
  return (
    <aside ref={pane} onClick={keepFocus} className="side-pane details" aria-label="Details" tabIndex={0}>
      {walk && <Loaded query={query}>{shown}</Loaded>}
      {!selection && (!walk || query.data) && <RunSummaryFacts run={run} />}
    </aside>
  )
}

/** What the walk already knows shows at once; the rest follows. */
function SelectedVertex({
  current,
  walk,
  selection,
}: {
  current: Current
  walk: WalkData
  selection: VertexRef
}): ReactNode {
  const { data: details, error } = useLogQuery('vertex', selection)
  const vertex = walk.vertices[selection.vertexId]
  if (!vertex) return null
  const key = `${walk.id} ${vertex.id}`
  return (
    <>
      <VertexHeading vertex={vertex} walk={walk} />
      <div key={key} className="details-body">
        {details && <Diagnostics diagnostics={details.diagnostics} />}
        <VertexFacts vertex={vertex} walk={walk} run={current.run} />
        <VertexRelations vertex={vertex} walk={walk} wait={details?.wait ?? null} />
        {error && <ErrorState error={error} />}
        {details && (
          <>
            <Steps vertex={details} tickMs={walk.tickMs} />
            <Calls calls={details.calls} />
            <Elsewhere others={details.elsewhere} tickMs={walk.tickMs} />
          </>
        )}
      </div>
    </>
  )
}
