import type { Action, BuildId, DurationMs, Moment, WalkId } from '../../model'
import type { BuildReader } from '../graphs/build-reader'
import type { LogContext } from '../log-context'

import type { Invocation } from '../runs/invocation'
import { EvalTrees } from './eval-trees'
import { OpenVisits } from './open-visits'
import { Slots } from './slots'
import { Subgraphs } from './subgraphs'
import { VertexTable } from './vertex-table'
import type { Visit } from './visit'

export interface WalkStart {
  id: WalkId
  at: Moment
  tickMs: DurationMs
  /** Null where the log does not name it. */
  operation: string | null
  inferred: boolean
  shadow: boolean
  build: BuildReader | null
}

/** A visit to a `root` vertex. Every subgraph may have one, so whose it was is settled afterwards. */
export interface RootVisit {
  goType: string | null
  ready: Moment | null
  complete: Moment | null
  skipped: boolean
}

/** What has been read of one walk. The handlers of its lines change it; settling it does not. */
export class WalkDraft {
  readonly id: WalkId
  readonly start: Moment
  readonly inferred: boolean
  readonly shadow: boolean
  readonly buildId: BuildId | null
  readonly plannedActions: ReadonlyMap<string, Action>
  readonly table: VertexTable
  readonly open = new OpenVisits()
  readonly subgraphs = new Subgraphs()
  readonly slots: Slots
  readonly trees: EvalTrees
  readonly roots: RootVisit[] = []
  /** In a log with no graph: the roots that only waiting lines show, by the name of their parent. */
  readonly waitingRoots = new Map<string, Visit>()
  /** Those whose expander, if they have one, has not repeated their error yet. */
  readonly failedBelowTrace = new Set<Visit>()
  operation: string | null
  /** Where its top-level graph comes from. `names`: a dump that lost its edges. */
  graph: 'dump' | 'names' | 'added-lines' | 'references' | 'none' = 'none'
  /** `typed` from 0.12, `pathed` before. Null below TRACE, where no line says that a vertex is ready. */
  visitLines: 'typed' | 'pathed' | null = null
  hasTreeLines = false
  /** False to 0.8, where a skipped vertex logs nothing. */
  logsSkips = false
  /** Its last vertex line. */
  lastEvent: Moment
  readonly tickMs: DurationMs

  constructor(
    context: LogContext,
    readonly invocation: Invocation,
    { id, at, tickMs, operation, inferred, shadow, build }: WalkStart,
  ) {
    this.id = id
    this.tickMs = tickMs
    this.start = this.lastEvent = at
    this.operation = operation
    this.inferred = inferred
    this.shadow = shadow
    this.buildId = build?.id ?? null
    this.plannedActions = build?.plannedActions ?? new Map()
    this.table = new VertexTable(context)
    this.slots = new Slots(invocation.parallelism)
    this.trees = new EvalTrees(this.slots)
    if (build) this.seed(build)
  }

  /** Whether the log marks the end of a vertex's work. */
  get showsEnds(): boolean {
    return this.visitLines === 'typed' || this.hasTreeLines
  }

  /** Whether it is known to list every top-level vertex. */
  get hasAllVertices(): boolean {
    return this.graph === 'dump' || this.graph === 'names' || this.graph === 'added-lines'
  }

  private seed({ dump, references }: BuildReader): void {
    if (dump && dump.quality !== 'torn') {
      this.graph = dump.quality === 'exact' ? 'dump' : 'names'
      this.table.seed(dump.graph, dump.quality === 'exact')
    } else if (references.graph.nodes.length > 0 && isApply(this.operation)) {
      this.graph = 'references'
      this.table.seed(references.graph, true)
    }
  }
}

export function isApply(operation: string | null): boolean {
  return operation === 'apply' || operation === 'destroy'
}

/** "planDestroy" for "walkPlanDestroy" or "PlanDestroy". */
export function operationNamed(name: string): string | null {
  const [, initial, rest] = /^(?:walk)?([A-Za-z])(\w{0,40})/.exec(name) ?? []
  return initial === undefined ? null : `${initial.toLowerCase()}${rest}`
}
