import type { DumpEntry } from './parse-dump'

/**
 * Guesses which lines were indented, for a dump from a web page that ate its leading spaces.
 * It rests on the sort order: vertices are sorted, and so are each vertex's dependencies.
 */
export function restoreIndentation(entries: DumpEntry[]): DumpEntry[] {
  const lastIndexes = new Map(entries.map(({ name }, index) => [name, index]))
  const vertices = [...lastIndexes.keys()].sort()
  const runs = risingRuns(entries, lastIndexes)
  let next = 0
  return entries.map((entry, index) => {
    const run = runs[index]
    const mayDepend = run !== undefined && next > 0 && run.allRecur && entries[run.end]?.name === entry.name
    const isVertex = entry.name === vertices[next] && !mayDepend
    if (isVertex) next++
    return { ...entry, dependency: !isVertex }
  })
}

/** For each line, where the rising run of names from it ends, and whether all of them come again later. */
function risingRuns(
  entries: DumpEntry[],
  lastIndexes: Map<string, number>,
): { end: number; allRecur: boolean }[] {
  const runs = new Array<{ end: number; allRecur: boolean }>(entries.length)
  for (let index = entries.length - 1; index >= 0; index--) {
    const name = entries[index]?.name ?? ''
    const rest = name < (entries[index + 1]?.name ?? '') ? runs[index + 1] : undefined
    const recurs = (lastIndexes.get(name) ?? 0) > index
    runs[index] = { end: rest?.end ?? index + 1, allRecur: recurs && (rest?.allRecur ?? true) }
  }
  return runs
}
