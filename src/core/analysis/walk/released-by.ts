import type { Vertex, VertexId } from '../../model'

/** The dependency that ended last, or for the first vertices of a subgraph their parent. */
export function releaserOf(vertex: Vertex, vertices: readonly Vertex[]): VertexId | null {
  if (vertex.status === 'waiting' || vertex.status === 'skipped') return null
  let last: Vertex | undefined
  for (const id of vertex.dependsOn) {
    const dependency = vertices[id]
    if (!dependency || (dependency.completeMs ?? dependency.completeLine) === null) continue
    if (!last || completedAfter(dependency, last)) last = dependency
  }
  return last?.id ?? vertex.parentId
}

function completedAfter(a: Vertex, b: Vertex): boolean {
  return ((a.completeMs ?? 0) - (b.completeMs ?? 0) || (a.completeLine ?? 0) - (b.completeLine ?? 0)) > 0
}
