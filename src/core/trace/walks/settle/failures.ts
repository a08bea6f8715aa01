import type { Diagnostic, Vertex } from '../../../model'
import { dottedModulePath, withoutModule } from '../../messages/addresses'
import { leadingAddress } from '../../messages/diagnostic-text'
import type { EvalEnding } from '../eval-trees'
import { type Visit, wasReached } from '../visit'
import { reachedFrom } from './reach'
import type { Settling } from './settling'

/** What 0.6 logs as an error for each validation that passes. */
const NOTHING_WRONG = 'Warnings: []. Errors: []'

/** Marks the vertices that cannot have failed: something that depends on them went ahead. */
export function clearedVertices({ visits, children }: Settling): Uint8Array {
  const reached = visits.filter(({ vertex }) => wasReached(vertex)).map(({ vertex }) => vertex.id)
  const cleared = reachedFrom(visits.length, reached, (id) => visits[id]?.vertex.dependsOn ?? [])
  for (const { vertex, subgraph } of visits) {
    if (!cleared[vertex.id] && subgraph !== 'done') continue
    for (const child of children.get(vertex.id) ?? []) cleared[child.vertex.id] = 1
  }
  return cleared
}

/** To 0.13 an error's line names no vertex. Gives back the errors for which none is found. */
export function blameEvalEndings(settling: Settling, cleared: Uint8Array): Diagnostic[] {
  const unowned: Diagnostic[] = []
  const blamed = new Set<Visit>()
  for (const ending of settling.draft.trees.endings) {
    if (ending.diagnostic.summary === NOTHING_WRONG) continue
    const suspects = suspectsOf(settling, ending)
    const free = suspects.filter((visit) => !blamed.has(visit))
    const guilty = free.filter(({ vertex }) => !cleared[vertex.id])
    // To 0.11 a validation warning is logged as an error.
    const onlyWarns = ending.step.startsWith('EvalValidate') && isWarning(ending.diagnostic, guilty)
    const kind = ending.kind === 'error' && onlyWarns ? 'warning' : ending.kind
    const pool = kind === 'error' && guilty.length > 0 ? guilty : free
    const owner =
      pool.find((visit) => isNamedIn(ending.diagnostic, visit)) ??
      (kind === 'error' ? pool.find(({ vertex }) => vertex.status === 'failed') : undefined) ??
      pool.find(({ vertex }) => vertex.steps.at(-1)?.name === ending.step) ??
      pool[0]
    const diagnostic: Diagnostic = { ...ending.diagnostic, severity: kind === 'error' ? 'error' : 'warning' }
    if (!owner) {
      if (kind !== 'early-exit') unowned.push(diagnostic)
      continue
    }
    blamed.add(owner)
    const step = owner.vertex.steps.findLast(({ name }) => name === ending.step)
    if (step) step.cutShortBy = kind
    if (kind !== 'early-exit') owner.vertex.diagnostics.push(diagnostic)
    if (kind === 'error') owner.vertex.status = 'failed'
  }
  return unowned
}

function isWarning({ summary, detail }: Diagnostic, guilty: Visit[]): boolean {
  if (summary.startsWith('Warnings: ')) return (detail || summary).trimEnd().endsWith('Errors: []')
  return guilty.length === 0
}

/** With no lines for leaving a tree, only the error's own text can point to a vertex. */
function suspectsOf(
  { draft, visits }: Settling,
  { suspects, toldBy, diagnostic, modulePath }: EvalEnding,
): Visit[] {
  if (draft.hasTreeLines) return suspects.flatMap((id) => visits[id] ?? [])
  const told = visits[toldBy ?? -1]
  if (told) return [told]
  return draft.open
    .at(leadingAddress(diagnostic.summary) ?? '')
    .filter(({ parsed }) => modulePath === null || dottedModulePath(parsed) === modulePath)
    .flatMap(({ vertex }) => visits[vertex.id] ?? [])
}

function isNamedIn(diagnostic: Diagnostic, { parsed }: Visit): boolean {
  const address = leadingAddress(diagnostic.summary)
  return (
    address === withoutModule(parsed) ||
    `${diagnostic.summary} `.includes(` ${parsed.address} `) ||
    address === parsed.address
  )
}

/** A parent fails with its child, also where the log does not say so. */
export function failParents({ visits }: Settling): void {
  for (const { vertex } of visits.toReversed()) {
    const parent = vertex.parentId === null ? undefined : visits[vertex.parentId]?.vertex
    if (vertex.status === 'failed' && parent && parent.completeLine !== null) parent.status = 'failed'
  }
}

/**
 * From 0.14 to 1.0 a failed vertex logs what any other does, and only its victims give it away.
 * Gives back the vertices of which at least one failed, where the log does not say which.
 */
export function inferSilentFailures(settling: Settling, cleared: Uint8Array): Set<Vertex> {
  const { visits, children, draft } = settling
  const doubtful = new Set<Vertex>()
  const blameOneOf = (group: Vertex[]): void => {
    if (group.some(({ status }) => status === 'failed' || status === 'skipped')) return
    const suspects = group.filter(({ id, name }) => !cleared[id] && name !== 'root')
    // Values and bookkeeping seldom fail, but may: they keep an instance from being named alone.
    if (suspects.length > 1) for (const suspect of suspects) doubtful.add(suspect)
    else if (suspects[0]) suspects[0].status = 'failed'
  }
  if (draft.graph !== 'dump' && draft.graph !== 'added-lines') return doubtful
  for (const { vertex } of visits)
    if (vertex.status === 'skipped') blameOneOf(vertex.dependsOn.flatMap((id) => visits[id]?.vertex ?? []))
  for (const { vertex, subgraph } of visits) {
    if (subgraph !== 'failed') continue
    blameOneOf((children.get(vertex.id) ?? []).map((child) => child.vertex))
  }
  return doubtful
}
