import { configAddress, type Moment, parseVertexName } from '../../model'
import { detach } from '../../records/detach'
import type { LogRecord } from '../../records/record'
import { coreError } from '../messages/diagnostic-text'
import type { VertexEvent } from '../messages/vertex-lines'
import { momentOf } from '../moments'
import { scriptOf } from './eval-scripts'
import { readAdded, readDependency, readWaiting } from './read-dependencies'
import { needsSlot } from './vertex-kinds'
import { markComplete, markEnd, markReady, markStart, type Visit } from './visit'
import { operationNamed, type WalkDraft } from './walk-draft'

export function readVertexEvent(walk: WalkDraft, event: VertexEvent, record: LogRecord): void {
  const { kind, detail } = event
  if (kind === 'waiting') return readWaiting(walk, event, record)
  const name = event.pathed ? walk.subgraphs.withoutGraphPath(event.name) : event.name
  if (event.pathed) walk.visitLines = 'pathed'
  walk.lastEvent = momentOf(record)
  const visit = ((): Visit | void => {
    switch (kind) {
      case 'added':
        return readAdded(walk, name)
      case 'edge':
      case 'got-dep':
        return readDependency(walk, event)
      case 'ready':
        return ready(walk, name, event.pathed ? null : detail, record)
      case 'evaluating':
        return evaluating(walk, name)
      case 'enter-tree':
        return enterTree(walk, name, detail, record)
      case 'exit-tree':
        return exitTree(walk, name, record)
      case 'expanding':
      case 'entering':
        return expand(walk, name, kind === 'entering' || event.pathed, record)
      case 'subgraph-done':
      case 'subgraph-failed':
        return endSubgraph(walk, name, kind === 'subgraph-failed')
      case 'complete':
      case 'complete-failed':
        return complete(walk, name, kind === 'complete-failed', record)
      case 'skipped':
        return skip(walk, name, record)
      case 'error':
        return fail(walk, name, detail, record)
    }
  })()
  if (visit) visit.vertex.lines.push(record.line)
}

/** The vertex that a first line names: one that the graph lists, or else a child. */
function reach({ table, subgraphs, hasAllVertices }: WalkDraft, name: string, goType: string | null): Visit {
  const listed = table.takeUnreached(name, goType)
  if (listed) return listed
  const parent = subgraphs.parentOf(name, goType)
  if (parent) return table.add(name, goType ?? subgraphs.dumped.get(name)?.goType ?? null, parent)
  // A dump gives vertices that share a name the type of one of them.
  const mistyped = table.takeUnreached(name, null)
  return mistyped ?? table.add(name, goType, (hasAllVertices && subgraphs.newest()) || null)
}

function ready(walk: WalkDraft, name: string, goType: string | null, at: Moment): Visit | void {
  if (goType !== null) walk.visitLines = 'typed'
  if (name === 'root' && goType !== 'nodeCloseModule') {
    const moment = momentOf(at)
    return void walk.roots.push({ goType, ready: moment, complete: goType ? null : moment, skipped: false })
  }
  const visit = reach(walk, name, goType)
  const { vertex } = visit
  vertex.goType = goType ?? vertex.goType
  markReady(vertex, at)
  walk.open.add(visit, goType === null)
  if (goType === null) linkToSiblings(walk, visit)
  else if (!walk.hasTreeLines && !walk.invocation.isBefore(0, 14) && needsSlot(goType, walk.invocation))
    walk.slots.request(visit, at, true)
  return visit
}

function linkToSiblings({ subgraphs, table }: WalkDraft, { vertex }: Visit): void {
  if (vertex.parentId === null) return
  for (const name of subgraphs.dumped.get(vertex.name)?.dependsOn ?? []) {
    const sibling = table.newestNamed(name)?.vertex
    if (sibling?.parentId === vertex.parentId && sibling !== vertex) vertex.dependsOn.push(sibling.id)
  }
}

function evaluating(walk: WalkDraft, name: string): Visit | void {
  const visit = walk.open.named(name)
  if (visit) visit.evaluates = true
  return visit
}

function enterTree(walk: WalkDraft, name: string, walkName: string, at: Moment): Visit | void {
  walk.hasTreeLines = true
  walk.operation ??= operationNamed(detach(walkName))
  const named = walk.open.named(name)
  // To 0.7 this line leaves out an instance's module.
  const visit =
    named && named.slot !== 'released'
      ? named
      : walk.open
          .at(name.replace(/ #(\d+)/, '[$1]').replace(/ \(.*/, ''))
          .find(({ slot, vertex }) => slot === 'none' && vertex.name.endsWith(name))
  if (!visit) return
  visit.evaluates = true
  walk.slots.request(visit, at, walk.visitLines === 'typed')
  walk.trees.enter(visit, name, scriptOf(visit, walk.operation ?? '', walk.visitLines === 'pathed'), at)
  return visit
}

function exitTree(walk: WalkDraft, name: string, at: Moment): Visit | void {
  walk.hasTreeLines = true
  const visit = walk.trees.exit(name, at) ?? walk.open.named(name)
  if (!visit) return
  endWork(walk, visit, at)
  if (walk.visitLines === 'pathed') {
    markComplete(visit.vertex, at)
    walk.open.remove(visit)
  }
  return visit
}

function expand(walk: WalkDraft, name: string, entered: boolean, at: Moment): Visit | void {
  const pathed = walk.visitLines === 'pathed'
  const visit = pathed ? walk.table.newestNamed(name) : (walk.open.named(name) ?? begunEarlier(walk, name))
  if (!visit) return
  if (pathed) {
    markComplete(visit.vertex, null)
    walk.open.remove(visit)
  }
  if (!visit.expansion) walk.subgraphs.open(visit)
  visit.expansion ??= momentOf(at)
  if (entered) visit.subgraph = 'entered'
  // Building the subgraph is the only work of a vertex that takes no slot.
  if (entered || visit.slot !== 'none') endWork(walk, visit, at)
  return visit
}

function endSubgraph(walk: WalkDraft, name: string, failed: boolean): Visit | void {
  const visit = walk.open.named(name)
  if (!visit) return
  visit.subgraph = failed ? 'failed' : 'done'
  if (failed) visit.vertex.status = 'failed'
  return visit
}

function complete(walk: WalkDraft, name: string, failed: boolean, at: Moment): Visit | void {
  walk.visitLines = 'typed'
  const open = walk.open.named(name)
  if (name === 'root' && !open) return completeRoot(walk, at)
  const visit = open ?? begunEarlier(walk, name)
  // A panic unwinds the vertex without leaving its eval tree.
  const unwound = visit.evaluates && visit.slot !== 'released'
  if (failed || unwound) visit.vertex.status = 'failed'
  endWork(walk, visit, at)
  markComplete(visit.vertex, at)
  walk.open.remove(visit)
  if (visit.expansion) walk.subgraphs.close(visit)
  return visit
}

/** Roots do no work, so the few that can be open at once are the newest. */
function completeRoot({ roots }: WalkDraft, at: Moment): void {
  let first = roots.length
  for (let index = first - 1; index >= 0 && index > first - 64; index--)
    if (roots[index]?.complete === null) first = index
  const root = roots[first]
  if (root) root.complete = momentOf(at)
}

function endWork({ slots }: WalkDraft, visit: Visit, at: Moment): void {
  const { vertex } = visit
  slots.release(visit, at)
  if (vertex.endLine !== null) return
  markEnd(vertex, at)
  if (vertex.startLine !== null || vertex.readyLine === null) return
  markStart(vertex, { atMs: vertex.readyMs, line: vertex.readyLine })
  vertex.inferred = visit.evaluates
}

/** A vertex whose first line the log lacks. A work line may have shown it, without its suffix. */
function begunEarlier(walk: WalkDraft, name: string): Visit {
  const parsed = parseVertexName(name)
  const shown = parsed.suffix?.startsWith('expand')
    ? undefined
    : walk.open.at(parsed.address).find(({ vertex }) => vertex.readyLine === null && vertex.steps.length > 0)
  const visit = shown ?? reach(walk, name, null)
  if (shown) {
    walk.open.remove(shown)
    shown.vertex.name = detach(name)
    shown.parsed = parseVertexName(shown.vertex.name)
  }
  walk.open.add(visit, false)
  return visit
}

function skip(walk: WalkDraft, name: string, at: Moment): Visit | void {
  walk.logsSkips = true
  if (name === 'root')
    return void walk.roots.push({ goType: null, ready: null, complete: momentOf(at), skipped: true })
  const visit = reach(walk, name, null)
  visit.vertex.status = 'skipped'
  markComplete(visit.vertex, at)
  return visit
}

function fail(walk: WalkDraft, name: string, text: string, record: LogRecord): Visit {
  const visit = walk.open.named(name) ?? begunEarlier(walk, name)
  const { vertex } = visit
  vertex.status = 'failed'
  vertex.diagnostics.push(coreError(record, text))
  if (walk.visitLines !== null) return visit
  // Below TRACE this line is all that shows the vertex's end, and an expander's repeats its child's.
  markEnd(vertex, record)
  markComplete(vertex, record)
  if (!visit.parsed.suffix?.startsWith('expand')) walk.failedBelowTrace.add(visit)
  else adoptFailedChildren(walk, visit)
  return visit
}

function adoptFailedChildren({ failedBelowTrace }: WalkDraft, parent: Visit): void {
  for (const child of failedBelowTrace) {
    if (configAddress(child.parsed.address) !== parent.parsed.address) continue
    child.vertex.parentId = parent.vertex.id
    failedBelowTrace.delete(child)
  }
}
