import type { Graph, Moment, VertexId, WalkId } from '../../model'
import { detach } from '../../syntax/detach'
import type { LogRecord } from '../../read/records/record'
import { configAddress, parseVertexName } from '../../syntax/address'
import { hasQuirk } from '../../syntax/dialects'
import { isExpander } from '../../syntax/suffixes'
import { addressesInEvalError } from '../blame/logged-errors'
import type { LogContext } from '../log-context'
import { coreError } from '../messages/diagnostic-text'
import type { EvalLine } from '../messages/eval-lines'
import type { VertexEvent } from '../messages/vertex-lines'
import type { WorkLine } from '../messages/work-lines'
import { momentOf } from '../moments'
import type { Invocation } from '../runs/invocation'
import { scriptOf } from './eval-scripts'
import { EvalTrees } from './eval-trees'
import { OpenVisits } from './open-visits'
import type { RepeatedWaits } from './repeated-waits'
import { Roots } from './roots'
import { type SettledWalk, settleWalk, type WalkEnd } from './settle'
import { Slots } from './slots'
import { needsSlot } from './vertex-kinds'
import {
  addStep,
  copyVertex,
  markComplete,
  markEnd,
  markReady,
  markStart,
  trimLists,
  type Visit,
} from './visit'
import { isApply, PARALLEL, type WalkDraft, type WalkStart } from './walk-draft'
import { WalkGraph } from './walk-graph'

const BEFORE_ERROR = ' rather than returning it: '

/** "planDestroy" for "walkPlanDestroy" or "PlanDestroy". */
export function operationNamed(name: string): string | null {
  const [, initial, rest] = /^(?:walk)?([A-Za-z])(\w{0,40})/.exec(name) ?? []
  return initial === undefined ? null : `${initial.toLowerCase()}${rest}`
}

/** Takes each vertex of one walk from ready to complete, line by line. Nothing else changes a walk being read. */
export class WalkReader {
  readonly id: WalkId
  readonly inferred: boolean
  private readonly graph: WalkGraph
  private readonly open = new OpenVisits()
  private readonly roots = new Roots()
  private readonly slots: Slots
  private readonly trees: EvalTrees
  /** Those whose expander, if they have one, has not repeated their error yet. */
  private readonly failedBelowTrace = new Set<Visit>()
  /** In a parallel walk: those that were open beside a namesake, whose lines they may have taken. */
  private readonly twins = new Set<VertexId>()
  private readonly lastEvent: Moment
  private namedOperation: string | null = null
  private visitLines: WalkDraft['visitLines'] = null
  private hasTreeLines = false
  private logsSkips = false

  constructor(
    context: LogContext,
    private readonly invocation: Invocation,
    private start: WalkStart,
  ) {
    this.id = start.id
    this.inferred = start.inferred
    this.lastEvent = momentOf(start.at)
    this.slots = new Slots(invocation.parallelism)
    this.trees = new EvalTrees(this.slots)
    this.graph = new WalkGraph(context)
    if (!start.build) return
    const { dump, references } = start.build
    if (dump && dump.quality !== 'torn')
      this.graph.seed(dump.graph, dump.quality === 'exact' ? 'dump' : 'names')
    else if (references.graph.nodes.length > 0 && isApply(start.operation))
      this.graph.seed(references.graph, 'references')
  }

  get operation(): string | null {
    return this.start.operation ?? this.namedOperation
  }

  get vertexCount(): number {
    return this.graph.visits.length
  }

  /** Of the vertices that are ready and not complete. */
  get openCount(): number {
    return this.open.size
  }

  get hasAllVertices(): boolean {
    return this.graph.hasAllVertices
  }

  /** Whether its lines give each vertex's type, as they do from 0.12. */
  get logsTypes(): boolean {
    return this.visitLines === 'typed'
  }

  get showsEnds(): boolean {
    return this.logsTypes || this.hasTreeLines
  }

  /** Whether an open vertex can have logged the line. */
  isAtWork(work: WorkLine): boolean {
    return this.open.working(work) !== undefined
  }

  /** For a walk with no first line, from the name that its eval trees give it. */
  nameOperation(walkName: string): void {
    if (this.operation === null) this.namedOperation = operationNamed(detach(walkName))
  }

  /** Another walk has begun beside it, and no line will say which of them it is from. */
  share(): void {
    if (this.operation === PARALLEL) return
    this.start = { ...this.start, operation: PARALLEL, test: null, build: null }
    this.graph.forgetEdges()
  }

  readSubgraphDump(dump: Graph): void {
    this.graph.subgraphs.readDump(dump)
  }

  get repeatedWaits(): Pick<RepeatedWaits, 'read'> {
    return this.graph.repeatedWaits
  }

  readVertex(event: VertexEvent, record: LogRecord): void {
    const { graph } = this
    const { kind, detail, pathed } = event
    if (this.operation === PARALLEL && (kind === 'waiting' || kind === 'skipped' || event.name === 'root'))
      return
    if (kind === 'waiting') return graph.readWaiting(event.name, detail, record)
    if (pathed) this.visitLines = 'pathed'
    this.noteEvent(record)
    const name = pathed ? graph.subgraphs.withoutGraphPath(event.name) : event.name
    let visit: Visit | undefined
    switch (kind) {
      // Lists that come after the first vertex are subgraphs'.
      case 'added':
        this.logsSkips = true
        if (this.visitLines === null) graph.readAdded(name, !this.inferred)
        break
      case 'edge':
      case 'got-dep':
        if (kind === 'edge' ? this.visitLines === null : !graph.isChild(detail)) graph.readEdge(name, detail)
        break
      case 'ready':
        visit = this.ready(name, pathed ? null : detail, record)
        break
      case 'evaluating':
        visit = this.open.named(name)
        if (visit) visit.hasEvalTree = true
        break
      case 'enter-tree':
        visit = this.enterTree(name, detail, record)
        break
      case 'exit-tree':
        visit = this.exitTree(name, record)
        break
      case 'expanding':
      case 'entering':
        visit = this.expand(name, kind === 'entering' || pathed, record)
        break
      case 'subgraph-done':
      case 'subgraph-failed':
        visit = this.open.named(name)
        if (visit) visit.subgraph = kind === 'subgraph-done' ? 'done' : 'failed'
        if (visit?.subgraph === 'failed') visit.vertex.status = 'failed'
        break
      case 'complete':
      case 'complete-failed':
        visit = this.complete(name, kind === 'complete-failed', record)
        break
      case 'skipped':
        visit = this.skip(name, record)
        break
      case 'error':
        visit = this.fail(name, detail, record)
    }
    visit?.vertex.lines.push(record.line)
    if (visit && kind === 'complete') trimLists(visit.vertex)
  }

  /** `traced`: the run logs at TRACE. */
  readWork(work: WorkLine, record: LogRecord, traced: boolean): void {
    const { form } = work
    const fails = form.failsWith !== undefined
    const belowTrace = this.visitLines === null && !traced
    // Below TRACE each half of a replacement shows only by its own start.
    const beginsAnew = belowTrace && form.step === 'apply' && !fails
    const visit = (beginsAnew ? undefined : this.open.working(work)) ?? this.unannounced(work)
    if (!visit) return
    const { vertex, hasWorked } = visit
    this.slots.prove(visit, record)
    // Up to 0.11 the line of an apply is a little late, but better than a simulation with nothing to go on.
    const beatsSimulation = form.relative && (!this.showsEnds || this.invocation.parallelism === null)
    if (!hasWorked && (form.opens || belowTrace || beatsSimulation)) {
      markStart(vertex, record)
      vertex.inferred = this.showsEnds && !form.opens
    }
    // An import that changes nothing is planned as a no-op.
    if (vertex.action !== 'import' || work.action !== 'no-op') vertex.action = work.action ?? vertex.action
    vertex.lines.push(record.line)
    const detail = work.detail === null ? null : detach(work.detail)
    if (visit.hasEvalTree && this.hasTreeLines) this.trees.confirm(visit, record, detail)
    else addStep(vertex, form.step, detail, fails, record)
    if (belowTrace) this.noteEvent(record)
    if (!fails) return
    vertex.status = 'failed'
    this.trees.expectErrorOf(visit)
    const errorAt = record.message.indexOf(BEFORE_ERROR)
    if (errorAt >= 0)
      visit.applyError = coreError(record, record.message.slice(errorAt + BEFORE_ERROR.length))
  }

  readEval(line: EvalLine, record: LogRecord): void {
    // Below TRACE and up to 0.11, the text of a step's error may be all that shows its vertex.
    const named = this.visitLines === null ? addressesInEvalError(line, record) : null
    if (named) {
      const { whole, written } = named
      const visit = this.open.at(whole).at(-1) ?? this.open.at(written).at(-1) ?? this.begunEarlier(whole)
      markEnd(visit.vertex, record)
      markComplete(visit.vertex, record)
      visit.vertex.lines.push(record.line)
      this.trees.expectErrorOf(visit)
    }
    this.trees.read(line, record)
  }

  /** A live walk can be read on afterwards. Any other is used up. */
  settle(end: WalkEnd): SettledWalk {
    const { graph, open, invocation, operation, visitLines, hasTreeLines, showsEnds, logsSkips } = this
    const visits = graph.visits.map((visit) =>
      end.kind === 'live' ? { ...visit, vertex: copyVertex(visit.vertex) } : visit,
    )
    const children = Map.groupBy(visits, ({ vertex }) => vertex.parentId)
    children.delete(null)
    const draft: WalkDraft = {
      ...this.start,
      ...{ visits, children, graph, open, invocation, operation },
      ...{ visitLines, hasTreeLines, showsEnds, logsSkips },
      evalEndings: this.trees.endings,
      lastEvent: this.lastEvent,
    }
    this.roots.place(draft)
    const settled = settleWalk(draft, end)
    for (const id of this.twins) (visits[id] as Visit).vertex.inferred = true
    return settled
  }

  private noteEvent({ atMs, line }: Moment): void {
    this.lastEvent.atMs = atMs
    this.lastEvent.line = line
  }

  private ready(name: string, goType: string | null, at: Moment): Visit | undefined {
    if (goType !== null) this.visitLines = 'typed'
    if (name === 'root' && goType !== 'nodeCloseModule') return void this.roots.ready(goType, at)
    const visit = this.graph.reach(name, goType)
    visit.vertex.goType = goType ?? visit.vertex.goType
    markReady(visit.vertex, at)
    const twin = this.operation === PARALLEL ? this.open.named(name) : undefined
    if (twin) this.twins.add(twin.vertex.id).add(visit.vertex.id)
    this.open.add(visit, goType === null)
    if (goType === null) this.graph.linkToSiblings(visit)
    else if (
      !this.hasTreeLines &&
      !hasQuirk(this.invocation, 'evalTrees') &&
      needsSlot(goType, this.invocation)
    )
      this.slots.request(visit, at, true)
    return visit
  }

  private enterTree(name: string, walkName: string, at: Moment): Visit | undefined {
    this.hasTreeLines = true
    this.nameOperation(walkName)
    const visit = this.open.entering(name)
    if (!visit) return
    visit.hasEvalTree = true
    this.slots.request(visit, at, this.logsTypes)
    this.trees.enter(visit, name, scriptOf(visit, this.operation ?? '', this.visitLines === 'pathed'), at)
    return visit
  }

  private exitTree(name: string, at: Moment): Visit {
    this.hasTreeLines = true
    const visit = this.trees.exit(name, at) ?? this.open.named(name) ?? this.begunEarlier(name)
    this.endWork(visit, at)
    if (!this.logsTypes) markComplete(visit.vertex, at)
    if (this.visitLines === 'pathed') this.open.remove(visit)
    return visit
  }

  private expand(name: string, entered: boolean, at: Moment): Visit | undefined {
    const pathed = this.visitLines === 'pathed'
    const visit = pathed ? this.graph.newestNamed(name) : (this.open.named(name) ?? this.begunEarlier(name))
    if (!visit) return
    if (pathed) {
      markComplete(visit.vertex, null)
      this.open.remove(visit)
    }
    if (!visit.expansion) this.graph.subgraphs.open(visit)
    visit.expansion ??= momentOf(at)
    if (entered) visit.subgraph = 'entered'
    // Building the subgraph is the only work of a vertex that takes no slot.
    if (entered || visit.slotState !== 'none') this.endWork(visit, at)
    return visit
  }

  private complete(name: string, failed: boolean, at: Moment): Visit | undefined {
    this.visitLines = 'typed'
    const open = this.open.named(name)
    if (name === 'root' && !open) return void this.roots.complete(at)
    const visit = open ?? this.begunEarlier(name)
    // A panic unwinds the vertex without leaving its eval tree.
    const unwound = visit.hasEvalTree && visit.slotState !== 'released'
    if (failed || unwound) visit.vertex.status = 'failed'
    this.endWork(visit, at)
    markComplete(visit.vertex, at)
    this.open.remove(visit)
    if (visit.expansion) this.graph.subgraphs.close(visit)
    return visit
  }

  private endWork(visit: Visit, at: Moment): void {
    const { vertex } = visit
    this.slots.release(visit, at)
    if (vertex.endLine !== null) return
    markEnd(vertex, at)
    if (vertex.startLine !== null || vertex.readyLine === null) return
    markStart(vertex, { atMs: vertex.readyMs, line: vertex.readyLine })
    vertex.inferred = visit.hasEvalTree
  }

  private skip(name: string, at: Moment): Visit | undefined {
    this.logsSkips = true
    if (name === 'root') return void this.roots.skip(at)
    const visit = this.graph.reach(name, null)
    visit.vertex.status = 'skipped'
    markComplete(visit.vertex, at)
    return visit
  }

  private fail(name: string, text: string, record: LogRecord): Visit {
    const visit = this.open.named(name) ?? this.begunEarlier(name)
    const { vertex, parsed } = visit
    vertex.status = 'failed'
    vertex.diagnostics.push(coreError(record, text))
    if (this.visitLines !== null) return visit
    // Below TRACE this line is all that shows the vertex's end, and an expander's repeats its child's.
    markEnd(vertex, record)
    markComplete(vertex, record)
    if (!isExpander(parsed)) this.failedBelowTrace.add(visit)
    else
      for (const child of this.failedBelowTrace) {
        if (configAddress(child.parsed.address) !== parsed.address) continue
        child.vertex.parentId = vertex.id
        this.failedBelowTrace.delete(child)
      }
    return visit
  }

  /** A vertex whose first line the log lacks. */
  private begunEarlier(name: string): Visit {
    const visit = this.open.takeShownByWork(name) ?? this.graph.reach(name, null)
    this.open.add(visit, false)
    return visit
  }

  /** Below TRACE, and in a log with no head, a work line may be the first sign of its vertex. */
  private unannounced(work: WorkLine): Visit | undefined {
    if (this.visitLines !== null && (!this.inferred || this.hasAllVertices)) return undefined
    if (parseVertexName(work.address).kind !== 'resource') return undefined
    const visit = this.graph.reachByWork(work)
    for (const earlier of [...this.open.at(visit.parsed.address)]) this.open.remove(earlier)
    this.open.add(visit, false)
    visit.vertex.takesSlot = true
    return visit
  }
}
