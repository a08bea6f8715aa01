import { isOfBackend, type Run, type SpeedUp, type Vertex, type Walk, type WhatIfRequest } from '../../model'
import { isWithin, parseVertexName, resourceType } from '../../syntax/address'
import { withoutModule } from '../../syntax/address-forms'
import type { Changes, Scaling } from './changes'

type Picks = Scaling['picks']

/** Stands for whichever backend the run has. */
export const ANY_BACKEND = 'backend'

/** Turns the names in a request into the work that they mean. */
export function changesOf(request: WhatIfRequest, run: Run): Changes {
  const { parallelism, drop, faster = [], noRefresh = false, readOnce = [] } = request
  const scale = faster.map((speedUp) => ({ picks: workOfSubject(speedUp, run), factor: 1 - speedUp.share }))
  if (noRefresh) scale.push({ picks: refreshing(run), factor: 0 })
  if (readOnce.length > 0) scale.push({ picks: rereading(readOnce, run), factor: 0 })
  return { parallelism, drop, scale }
}

export function workOfSubject(
  { subject, activities, step, operation }: Omit<SpeedUp, 'share'>,
  run: Run,
): Picks {
  const walkIds = new Set(run.walks.filter((walk) => walk.operation === operation).map(({ id }) => id))
  const isOfSubject = subject === null ? () => true : workNamed(subject, run)
  return (work) =>
    (activities?.includes(work.activity) ?? true) &&
    (step === undefined || work.step === step) &&
    (operation === undefined || walkIds.has(work.vertex?.walkId ?? 0)) &&
    isOfSubject(work)
}

function workNamed(subject: string, run: Run): Picks {
  const isInside = isWithin(subject)
  const isProvider = run.providers.some(({ name }) => name === subject)
  const inItsSlot = ofVertices(
    run,
    ({ name, provider }) =>
      provider === subject || isInside(name) || (name.includes(subject) && resourceType(name) === subject),
  )
  return (work) => {
    if (work.subject === subject) return true
    // A snapshot that is written in a resource's slot is the backend's time, and not the resource's.
    if (isOfBackend(work.activity)) return subject === ANY_BACKEND
    // Modules are fetched and processes started one at a time, so one's vertex can be waiting for another's.
    if (work.activity === 'download' || (work.step === 'process' && isProvider)) return false
    const call = work.callId === null ? undefined : run.calls[work.callId]
    const isOfRequest = call?.kind === 'http' && [call.host, call.service, call.operation].includes(subject)
    return isOfRequest || inItsSlot(work)
  }
}

/** The reading of managed resources. Up to 0.13 it has a walk of its own. */
export function refreshing(run: Run): Picks {
  const { calls } = run
  const isManaged = ofVertices(
    run,
    ({ role, name }, { operation }) =>
      role === 'instance' && /^(?:plan|refresh)/.test(operation) && parseVertexName(name).mode === 'managed',
  )
  const walks = new Map(run.walks.map((walk) => [walk.id, walk]))
  return (work) => {
    const walk = isOfBackend(work.activity) ? undefined : walks.get(work.vertex?.walkId ?? 0)
    if (!walk) return false
    if (walk.operation === 'refresh') return isManaged(work)
    if (work.activity === 'core' || !isManaged(work)) return false
    const call = work.callId === null ? undefined : calls[work.callId]
    const rpc = call?.kind === 'http' && call.parentId !== null ? calls[call.parentId] : call
    if (rpc?.kind === 'rpc') return rpc.operation === 'ReadResource'
    const middleMs = (work.startMs + work.endMs) / 2
    const steps = walk.vertices[work.vertex?.vertexId ?? 0]?.steps
    return /refresh/i.test(steps?.findLast(({ atMs }) => (atMs ?? Infinity) <= middleMs)?.name ?? '')
  }
}

/** For each data source that several modules have, its reads in a walk, in the order of their starts. */
export function readsInManyModules({ vertices }: Walk): Vertex[][] {
  const reads = vertices.filter(
    ({ role, name, durationMs }) =>
      role === 'instance' &&
      durationMs !== null &&
      name.includes('.data.') &&
      parseVertexName(name).mode === 'data',
  )
  return [...Map.groupBy(reads, ({ name }) => withoutModule(parseVertexName(name))).values()]
    .filter((group) => group.length > 1)
    .map((group) => group.sort((a, b) => (a.startLine ?? 0) - (b.startLine ?? 0)))
}

function rereading(blocks: readonly string[], run: Run): Picks {
  const tests = blocks.map(isWithin)
  const repeats = new Set(
    run.walks
      .flatMap(readsInManyModules)
      .flatMap((reads) => reads.filter(({ name }) => tests.some((test) => test(name))).slice(1)),
  )
  return ofVertices(run, (vertex) => repeats.has(vertex))
}

const UNTESTED = 0
const PASSED = 1
const FAILED = 2

/** Picks the work of the vertices that pass a test, and tests each once. */
function ofVertices({ walks }: Run, test: (vertex: Vertex, walk: Walk) => boolean): Picks {
  const byId = new Map(
    walks.map((walk) => [walk.id, { walk, results: new Uint8Array(walk.vertices.length) }]),
  )
  return ({ vertex: ref }) => {
    const known = ref && byId.get(ref.walkId)
    const vertex = ref && known?.walk.vertices[ref.vertexId]
    if (!known || !vertex) return false
    const { walk, results } = known
    if (results[vertex.id] === UNTESTED) results[vertex.id] = test(vertex, walk) ? PASSED : FAILED
    return results[vertex.id] === PASSED
  }
}
