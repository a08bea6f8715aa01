import type { Vertex, VertexId } from '../../../model'

/** Marks every vertex that is one or more steps away from `sources`. */
export function reachedFrom(
  count: number,
  sources: VertexId[],
  next: (id: VertexId) => readonly VertexId[],
): Uint8Array {
  const reached = new Uint8Array(count)
  const pending = sources.slice()
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    for (const other of next(id)) {
      if (reached[other]) continue
      reached[other] = 1
      pending.push(other)
    }
  }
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
