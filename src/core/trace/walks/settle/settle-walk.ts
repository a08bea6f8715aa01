import { elapsedBetween, type Diagnostic, type Moment, type VertexId, type Walk } from '../../../model'
import { addTo } from '../../collections'
import { describeVertex, needsSlot, roleOf } from '../vertex-kinds'
import { copyVertex, type Visit, wasReached } from '../visit'
import { isApply, type WalkDraft } from '../walk-draft'
import { blameEvalEndings, clearedVertices, failParents, inferSilentFailures } from './failures'
import { placeRoots } from './roots'
import type { Settling } from './settling'
import { settleStatuses } from './statuses'
import { completeUnloggedEnds } from './unlogged-ends'

export interface SettledWalk {
  walk: Walk
  /** Errors and warnings that belong to none of its vertices. */
  diagnostics: Diagnostic[]
  /** Whether the log marks the end of a vertex's work. */
  showsEnds: boolean
  /** Its edges come from lines of its own, because its build's dump is damaged or missing. */
  listsEdges: boolean
}

export interface WalkEnd {
  /** The run's last record while this walk was its newest. */
  last: Moment
  /** `passed`: the run went on to something else. `cut`: the run has no more lines. `live`: more may come. */
  kind: 'passed' | 'cut' | 'live'
}

/** Draws the conclusions that need the whole walk. A live walk's draft is left as it was. */
export function settleWalk(draft: WalkDraft, end: WalkEnd): SettledWalk {
  const settling = beginSettling(draft, end.kind === 'live')
  placeRoots(settling)
  completeUnloggedEnds(settling)
  describeVertices(settling)
  const cleared = clearedVertices(settling)
  const diagnostics = blameEvalEndings(settling, cleared)
  failParents(settling)
  const doubtful = inferSilentFailures(settling, cleared)
  settleStatuses(settling, { cleared, doubtful, passed: end.kind === 'passed' })
  const walk = walkOf(settling, end, diagnostics)
  return { walk, diagnostics, showsEnds: draft.showsEnds, listsEdges: draft.graph === 'added-lines' }
}

function beginSettling(draft: WalkDraft, live: boolean): Settling {
  const visits = draft.table.visits.map((visit) =>
    live ? { ...visit, vertex: copyVertex(visit.vertex) } : visit,
  )
  const children = new Map<VertexId, Visit[]>()
  for (const visit of visits)
    if (visit.vertex.parentId !== null) addTo(children, visit.vertex.parentId, visit)
  return { draft, visits, children }
}

function describeVertices({ draft, visits, children }: Settling): void {
  const wholeResources = draft.visitLines !== 'pathed'
  // The oldest dumps have no types. There, what was to expand shows only by what its like did.
  const untypedExpand = !wholeResources && children.size > 0
  for (const { vertex, parsed, expansion, evaluates } of visits) {
    const { goType } = vertex
    const wouldExpand = untypedExpand && goType === null && parsed.suffix === null && !wasReached(vertex)
    // From 0.8 to 0.11 an instance's destroy does the work itself, and then expands into its deposed objects.
    const destroysItself =
      parsed.suffix === 'destroy' &&
      !children.get(vertex.id)?.some((child) => child.parsed.suffix === 'destroy')
    const expands = (expansion !== null && !destroysItself) || wouldExpand
    const role = roleOf(parsed, goType, { expands, wholeResources })
    const planned = draft.plannedActions.get(parsed.address) ?? null
    describeVertex(vertex, parsed, role, planned)
    // In an apply, the other half of a replacement is a vertex of its own.
    if (vertex.action === 'replace' && isApply(draft.operation)) vertex.action = 'create'
    if (vertex.readyLine === null || !draft.showsEnds)
      vertex.takesSlot =
        evaluates || (goType === null ? role === 'instance' : needsSlot(goType, draft.invocation))
  }
}

function walkOf(settling: Settling, end: WalkEnd, diagnostics: Diagnostic[]): Walk {
  const { draft, visits } = settling
  const vertices = visits.map(({ vertex }) => vertex)
  const ended = end.kind === 'passed' || hasEnded(settling)
  const failed =
    vertices.some(({ status }) => status === 'failed' || status === 'skipped') ||
    diagnostics.some(({ severity }) => severity === 'error')
  const busy = vertices.some(
    ({ status }) => status === 'running' || status === 'queued' || status === 'waiting',
  )
  const last = ended && draft.visitLines !== null ? draft.lastEvent : end.last
  return {
    id: draft.id,
    operation: draft.operation ?? operationByTypes(visits),
    shadow: draft.shadow,
    inferred: draft.inferred,
    buildId: draft.buildId,
    startMs: draft.start.atMs,
    endMs: ended ? last.atMs : null,
    firstLine: draft.start.line,
    lastLine: last.line,
    elapsedMs: elapsedBetween(draft.start.atMs, last.atMs),
    tickMs: draft.tickMs,
    edges: edgesOf(draft),
    state: busy && !ended ? 'unfinished' : failed ? 'failed' : ended ? 'done' : 'unknown',
    vertices,
  }
}

function hasEnded({ draft, visits }: Settling): boolean {
  const topLevel = visits.map(({ vertex }) => vertex).filter(({ parentId }) => parentId === null)
  if (topLevel.some(({ name, completeLine }) => name === 'root' && completeLine !== null)) return true
  if (!draft.hasAllVertices || !draft.showsEnds) return false
  return topLevel.every(({ completeLine, status }) => completeLine !== null || status === 'skipped')
}

function edgesOf({ graph, table }: WalkDraft): Walk['edges'] {
  if (graph === 'dump' || graph === 'added-lines') return 'complete'
  return graph === 'references' || table.hasLinks ? 'partial' : 'none'
}

const OPERATION_BY_TYPE: [RegExp, string][] = [
  [/PlanDestroyable/, 'planDestroy'],
  [/Plannable/, 'plan'],
  [/Validatable/, 'validate'],
  [/Refreshable/, 'refresh'],
  [/ApplyableResource|NodeDestroy/, 'apply'],
]

function operationByTypes(visits: Visit[]): string {
  const types = [...new Set(visits.map(({ vertex }) => vertex.goType ?? ''))]
  const byType = OPERATION_BY_TYPE.find(([pattern]) => types.some((type) => pattern.test(type)))
  if (byType) return byType[1]
  return visits.some(({ vertex }) => vertex.steps.some(({ name }) => name === 'apply')) ? 'apply' : 'unknown'
}
