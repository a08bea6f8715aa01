import type { VertexRow, WalkOutline } from '../../../src/core/model'

export const WALK = { id: 1, startMs: 0, elapsedMs: 10_000, tickMs: 1 } as WalkOutline

/** Vertices by name, in order. `after` and `within` name dependencies and the parent. */
export function verticesOf(
  described: Record<string, Partial<VertexRow> & { after?: string[]; within?: string; freedBy?: string }>,
): VertexRow[] {
  const names = Object.keys(described)
  const idOf = (name?: string) => (name === undefined ? null : names.indexOf(name))
  const unknown = [
    'readyMs',
    'startMs',
    'endMs',
    'durationMs',
    'readyLine',
    'startLine',
    'endLine',
    'provider',
  ]
  return Object.entries(described).map(
    ([name, { after = [], within, freedBy, ...rest }], id) =>
      ({
        ...Object.fromEntries(unknown.map((field) => [field, null])),
        id,
        name,
        address: name,
        role: 'instance',
        status: 'done',
        dependsOn: after.map(idOf),
        parentId: idOf(within),
        releasedBy: idOf(freedBy),
        ...rest,
      }) as VertexRow,
  )
}

export const namesOf = (rows: { name: string }[]) => rows.map(({ name }) => name)
