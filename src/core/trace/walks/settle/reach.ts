import type { Vertex, VertexId } from '../../../model'

/** Marks every vertex that is one or more steps away from `sources`. */
export function reachedFrom(
  count: number,
  sources: VertexId[],
  next: (id: VertexId) => readonly VertexId[],
): Uint8Array {
  const reached = new Uint8Array(count)
  const pending = sources.slice()
  const reach = (id: VertexId): void => {
    if (!reached[id]) pending.push(id)
    reached[id] = 1
  }
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) next(id).forEach(reach)
  return reached
}

/** Marks the vertices that cannot run because of one that failed. */
export function downstreamOfFailures(vertices: readonly Vertex[]): Uint8Array {
  const failed = vertices.filter(({ status }) => status === 'failed').map(({ id }) => id)
  if (failed.length === 0) return new Uint8Array(vertices.length)
  const dependents = vertices.map((): VertexId[] => [])
  for (const { id, dependsOn } of vertices)
    for (const dependency of dependsOn) dependents[dependency]?.push(id)
  return reachedFrom(vertices.length, failed, (id) => dependents[id] ?? [])
}
