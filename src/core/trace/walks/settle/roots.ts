import type { LineNumber } from '../../../model'
import { markComplete, markEnd, markReady, markStart, newVisit, type Visit, wasReached } from '../visit'
import type { RootVisit } from '../walk-draft'
import type { Settling } from './settling'

/** The lines between which a subgraph's root was visited. Both count: a line of a file can hold many records. */
interface Window {
  parent: Visit
  children: Visit[]
  after: LineNumber
  before: LineNumber
}

/** How many roots that other subgraphs took are passed over in search of a free one. */
const LONGEST_SEARCH = 256

/** Decides which graph each visit to a `root` belongs to. */
export function placeRoots(settling: Settling): void {
  const roots = settling.draft.roots.slice()
  const last = roots.at(-1)
  if (last && isOuter(settling, last)) {
    roots.pop()
    const listed = settling.draft.table.topLevelNamed('root')
    fill((listed && settling.visits[listed.vertex.id]) ?? addRoot(settling), last)
  }
  const taken = new Uint8Array(roots.length)
  for (const { parent, children, after, before } of windowsOf(settling, roots.length)) {
    const first = firstFrom(roots, after)
    const index = taken.subarray(first, first + LONGEST_SEARCH).indexOf(0)
    const root = index < 0 ? undefined : roots[first + index]
    if (!root || lineOf(root) > before) continue
    taken[first + index] = 1
    const visit = addRoot(settling)
    fill(visit, root)
    visit.vertex.parentId = parent.vertex.id
    visit.vertex.dependsOn = children.map(({ vertex }) => vertex.id)
    settling.children.set(parent.vertex.id, [...children, visit])
  }
}

/** The outer root comes after everything else. */
function isOuter({ draft, visits }: Settling, root: RootVisit): boolean {
  if (draft.hasAllVertices && !draft.table.topLevelNamed('root')) return false
  const line = lineOf(root)
  return visits.every(({ vertex, evaluates, expansion }) => {
    if (vertex.name === 'root') return !wasReached(vertex)
    if (vertex.completeLine !== null) return vertex.completeLine <= line
    if (vertex.readyLine === null) return !draft.hasAllVertices && vertex.wait === null
    const hasEndLine = draft.visitLines === 'typed' || (draft.showsEnds && evaluates && !expansion)
    return !hasEndLine && vertex.readyLine <= line
  })
}

function windowsOf({ visits, children }: Settling, rootCount: number): Window[] {
  const windows: Window[] = []
  for (const parent of visits) {
    if (!parent.expansion || parent.subgraph === null) continue
    const own = children.get(parent.vertex.id) ?? []
    const after = own.reduce(
      (latest, { vertex }) => Math.max(latest, vertex.completeLine ?? vertex.readyLine ?? 0),
      parent.expansion.line,
    )
    windows.push({ parent, children: own, after, before: parent.vertex.completeLine ?? Infinity })
  }
  // To 1.3 a subgraph of one vertex needs no root.
  const needy = windows.filter((window) => window.children.length !== 1)
  return (rootCount > needy.length ? windows : needy).sort((a, b) =>
    a.before === b.before ? a.after - b.after : a.before - b.before,
  )
}

function firstFrom(roots: RootVisit[], line: LineNumber): number {
  let [low, high] = [0, roots.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    const root = roots[middle]
    if (root && lineOf(root) < line) low = middle + 1
    else high = middle
  }
  return low
}

function lineOf({ ready, complete }: RootVisit): LineNumber {
  return (ready ?? complete)?.line ?? 0
}

function addRoot({ visits }: Settling): Visit {
  const visit = newVisit(visits.length, 'root', null)
  visits.push(visit)
  return visit
}

function fill({ vertex }: Visit, { goType, ready, complete, skipped }: RootVisit): void {
  vertex.goType = goType ?? vertex.goType
  if (skipped) vertex.status = 'skipped'
  if (ready) {
    markReady(vertex, ready)
    markStart(vertex, ready)
    vertex.lines.push(ready.line)
  }
  if (!complete) return
  if (ready) markEnd(vertex, complete)
  markComplete(vertex, complete)
  if (complete.line !== ready?.line) vertex.lines.push(complete.line)
}
