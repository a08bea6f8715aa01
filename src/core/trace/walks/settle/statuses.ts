import { elapsedBetween, type Vertex, type VertexStatus } from '../../../model'
import { type Visit, wasReached } from '../visit'
import { downstreamOfFailures } from './reach'
import type { Settling } from './settling'

export interface Evidence {
  cleared: Uint8Array
  doubtful: Set<Vertex>
  /** A later line shows that the run went on past this walk. */
  passed: boolean
}

export function settleStatuses(settling: Settling, evidence: Evidence): void {
  const { draft, visits } = settling
  const skipsSilently = draft.visitLines === null || (draft.visitLines === 'pathed' && !draft.logsSkips)
  const doomed = skipsSilently ? downstreamOfFailures(visits.map(({ vertex }) => vertex)) : null
  for (const visit of visits) {
    const { vertex } = visit
    if (vertex.status === 'unknown') {
      const skipped = doomed?.[vertex.id] && !wasReached(vertex)
      vertex.status = skipped ? 'skipped' : statusOf(visit, settling, evidence)
    }
    if (vertex.status === 'failed') markFailingStep(vertex)
    if (visit.applyError && vertex.diagnostics.length === 0) vertex.diagnostics.push({ ...visit.applyError })
    if (vertex.status === 'queued') vertex.inferred = false
    vertex.durationMs = elapsedBetween(vertex.startMs, vertex.endMs)
  }
}

function statusOf(visit: Visit, { draft }: Settling, { cleared, doubtful, passed }: Evidence): VertexStatus {
  const { vertex } = visit
  if (doubtful.has(vertex)) return 'unknown'
  if (vertex.completeLine !== null || cleared[vertex.id]) return 'done'
  if (!wasReached(vertex) && !visit.expansion) {
    const isListed = draft.hasAllVertices && (draft.showsEnds || draft.visitLines === null)
    return !passed && !visit.mentioned && (isListed || vertex.wait !== null) ? 'waiting' : 'unknown'
  }
  if (!draft.showsEnds) return passed && draft.trees.endings.length === 0 ? 'done' : 'unknown'
  if (passed) return 'unknown'
  return visit.slot === 'queued' ? 'queued' : 'running'
}

/** From 0.14 no line names the step that failed. Saving the outcome is all that follows it. */
function markFailingStep({ steps }: Vertex): void {
  if (steps.some(({ cutShortBy, name }) => cutShortBy !== null || name.startsWith('Eval'))) return
  const step = steps.findLast(({ name }) => name !== 'writeState' && name !== 'taint')
  if (step) step.cutShortBy = 'error'
}
