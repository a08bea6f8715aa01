import type { Graph, GraphNode } from '../../model'
import { parseVertexName } from '../../syntax/address'
import { detach } from '../../syntax/detach'
import { memoize } from '../../syntax/memoize'
import { addTo } from '../collections'
import { typeName } from '../messages/go-text'

/** Lines that are the same share one. */
interface DumpEntry {
  name: string
  goType: string | null
  dependency: boolean
  /** The nodes of its name, once they were looked up. */
  namesakes: number[] | undefined
}

export interface Dump {
  graph: Graph
  /** `flat`: its indentation was lost, so its edges are a guess. `torn`: lines are missing or cut. */
  quality: 'exact' | 'flat' | 'torn'
}

const SEPARATOR = ' - '
const GO_TYPE = /^\*?\w+\.\w+$/

const typeNameIfAny = memoize((text) => (GO_TYPE.test(text) ? typeName(text) : null))

/** The graph that the lines after a dump's header describe. */
export function parseDump(lines: readonly string[]): Graph {
  return readDump([lines]).graph
}

export function readDump(parts: Iterable<readonly string[]>): Dump {
  const all = entriesOf(parts)
  const isTyped = ({ goType }: DumpEntry): boolean => goType !== null
  // Where lines have types, one without is other output that got in between, or a torn line.
  const entries = all.every(isTyped) || !all.some(isTyped) ? all : all.filter(isTyped)
  const flat = !entries.some(({ dependency }) => dependency) && !isSorted(entries)
  const { graph, closed } = graphOf(flat ? restoreIndentation(entries) : entries)
  if (!closed || (flat && entries.length < all.length)) return { graph, quality: 'torn' }
  return { graph, quality: flat ? 'flat' : 'exact' }
}

/** Takes no memory, so that a graph which is too large can be refused before it is read. */
export function countVertices(parts: Iterable<readonly string[]>): number {
  let count = 0
  let vertexIndent: number | undefined
  for (const lines of parts)
    for (const line of lines) {
      const indent = line.search(/\S/)
      if (indent >= 0 && indent <= (vertexIndent ??= indent) && line.includes(SEPARATOR)) count++
    }
  return count
}

function entriesOf(parts: Iterable<readonly string[]>): DumpEntry[] {
  const entries: DumpEntry[] = []
  const dependencies = new Map<string, DumpEntry>()
  let vertexIndent: number | undefined
  for (const lines of parts)
    for (const line of lines) {
      const indent = line.length - line.trimStart().length
      if (indent === line.length) continue
      const dependency = indent > (vertexIndent ??= indent)
      let entry = dependency ? dependencies.get(line) : undefined
      if (!entry) {
        const text = dependency ? detach(line) : line
        entry = entryOf(text.trim(), dependency)
        if (entry.name === '------') return entries
        if (dependency) dependencies.set(text, entry)
      }
      entries.push(entry)
    }
  return entries
}

/** A dependency's name is mostly only looked up, and so is not copied. */
function entryOf(text: string, dependency: boolean): DumpEntry {
  const split = text.lastIndexOf(SEPARATOR)
  const goType = split < 0 ? null : typeNameIfAny(text.slice(split + SEPARATOR.length))
  const name = goType === null ? text : text.slice(0, split)
  return { name: dependency ? name : detach(name), goType, dependency, namesakes: undefined }
}

function isSorted(entries: DumpEntry[]): boolean {
  return entries.every(({ name }, index) => (entries[index - 1]?.name ?? '') <= name)
}

/** 0.6 could keep an edge to an orphan or a module that it had replaced. Such a dump is whole, and its walk hangs. */
function mayDangle({ name }: GraphNode): boolean {
  const { kind, suffix } = parseVertexName(name)
  return suffix === 'orphan' || (kind === 'module' && (suffix === null || suffix === 'expanded'))
}

/** `closed`: each dependency is also listed as a vertex, or may dangle. */
function graphOf(entries: DumpEntry[]): { graph: Graph; closed: boolean } {
  const nodes: GraphNode[] = []
  const indexes = new Map<string, number[]>()
  for (const entry of entries) if (!entry.dependency) addNode(entry, nodes, indexes)
  const listed = nodes.length
  // An array that was pushed to keeps room for 16 more, so each node gets a copy of a part of this one.
  const targets: number[] = []
  let count = 0
  let owner = -1
  let previous: number[] | undefined
  let repeats = 0
  for (let at = 0; at <= entries.length; at++) {
    const entry = at < entries.length ? entries[at] : undefined
    if (entry?.dependency) {
      // Vertices can share a name. A list that repeats it means one after the other.
      const namesakes = (entry.namesakes ??= indexes.get(entry.name) ?? addNode(entry, nodes, indexes))
      repeats = namesakes === previous ? repeats + 1 : 0
      previous = namesakes
      if (repeats < namesakes.length) targets[count++] = namesakes[repeats] as number
      continue
    }
    if (owner >= 0) (nodes[owner] as GraphNode).dependsOn = targets.slice(0, count)
    count = 0
    previous = undefined
    owner++
  }
  return { graph: { nodes }, closed: nodes.slice(listed).every(mayDangle) }
}

function addNode({ name, goType }: DumpEntry, nodes: GraphNode[], indexes: Map<string, number[]>): number[] {
  return addTo(indexes, name, nodes.push({ name, goType, dependsOn: [] }) - 1)
}

/**
 * Guesses which lines were indented, for a dump from a web page that ate its leading spaces.
 * It rests on the sort order: vertices are sorted, and so are each vertex's dependencies.
 */
function restoreIndentation(entries: DumpEntry[]): DumpEntry[] {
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
