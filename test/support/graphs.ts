import type { Graph } from '../../src/core/model'

/** From `{ 'a.b': ['c.d'] }`: each vertex and what it waits for. */
export function graphOf(edges: Record<string, string[]>): Graph {
  const names = [...new Set([...Object.keys(edges), ...Object.values(edges).flat()])]
  const indexes = new Map(names.map((name, index) => [name, index]))
  return {
    nodes: names.map((name) => ({
      name,
      goType: null,
      dependsOn: (edges[name] ?? []).map((dependency) => indexes.get(dependency)!),
    })),
  }
}
