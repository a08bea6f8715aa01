import type { Build, Graph, Moment, Walk } from '../../model'
import { notice, say } from '../../present/text'
import type { LogRecord } from '../../read/records/record'
import { BuildReader, type TransformLine } from '../graphs/build-reader'
import { readDump } from '../graphs/parse-dump'
import type { LogContext } from '../log-context'
import { momentOf } from '../moments'
import type { SettledWalk } from '../walks/settle'
import type { WalkStart } from '../walks/walk-draft'
import { WalkReader } from '../walks/walk-reader'
import { hasQuirk } from '../../syntax/dialects'
import type { Invocation } from './invocation'

/** Up to 0.8 no line announces a build, but no subgraph's build starts with one of these. */
const FIRST_STEP = /^(?:(?:Flat)?ConfigTransformer(?:Old)?|DiffTransformer|StateTransformer)$/
const LAST_STEP = /^(?:TransitiveReduction|Root|CloseRootModule)Transformer$/
const TOP_LEVEL_STEP = /^(?:TransitiveReduction|CloseProvider)Transformer$/

type WalkKind = 'logged' | 'shadow' | 'inferred'

/** A run builds a graph, walks it, and builds the next. This knows which of the two is going on. */
export class GraphPhases {
  build: BuildReader | null = null
  walk: WalkReader | null = null
  /** What the run last said it would do, for a walk that has no first line. */
  announcedOperation: string | null = null
  /**
   * Up to 0.14 a level below TRACE is a faulty filter, which lets bursts of TRACE lines through.
   * They cannot be trusted: a vertex whose end was filtered out would seem to hang.
   */
  leaksTrace = false
  /** The test blocks at work. Null outside a test. */
  testBlocks: ReadonlySet<{ address: string | null }> | null = null
  /** The run's last log record before the one being read. */
  readonly last: Moment = { atMs: null, line: 0 }
  private readonly builds: Build[] = []
  private readonly walks: SettledWalk[] = []
  private walkedBuild: BuildReader | null = null
  private announcesBuilds = false
  private walkStart: WalkStart | null = null

  constructor(
    private readonly context: LogContext,
    private readonly invocation: Invocation,
  ) {}

  /** Whether several test blocks are building and walking graphs at once. */
  get overlaps(): boolean {
    return (this.testBlocks?.size ?? 0) > 1
  }

  announceBuild(at: Moment, operation: string | null, onlyChecks = false): void {
    if (this.overlaps) return
    this.announcesBuilds = true
    this.announcedOperation = operation
    this.passWalk()
    // From 1.3 two lines announce one build.
    if (this.build?.id !== null || this.build.state === 'check' || onlyChecks) this.beginBuild(at, true)
    if (!this.build) return
    this.build.operation = operation
    if (onlyChecks) this.build.state = 'check'
  }

  readTransform(line: TransformLine, record: LogRecord): void {
    // The test runner builds a graph of its own, unannounced.
    if (this.testBlocks && !this.build) return
    if (this.walk && !this.announcesBuilds && FIRST_STEP.test(line.transformer)) this.passWalk()
    if (!this.walk) (this.build ?? this.beginBuild(record, false)).read(line, record)
    else if (line.kind === 'after')
      this.walk.readSubgraphDump(readDump(this.context.partsOfBody(record)).graph)
  }

  beginWalk(record: LogRecord, operation: string | null, kind: WalkKind): WalkReader {
    if (!this.overlaps) return this.beginOwnWalk(record, operation, kind)
    const walk = this.walk ?? this.beginOwnWalk(record, operation, kind)
    walk.share()
    return walk
  }

  private beginOwnWalk(record: LogRecord, operation: string | null, kind: WalkKind): WalkReader {
    this.passWalk()
    const inferred = kind === 'inferred'
    const { build } = this
    if (kind !== 'shadow' && hasQuirk(this.invocation, 'leakyLevelFilter'))
      this.leaksTrace ||= inferred || !build?.ran(LAST_STEP)
    if (this.leaksTrace) build?.forgetDump()
    // In a log with no head, what looked like a build may have been a subgraph's.
    if (inferred && build && !build.announced && !build.ran(TOP_LEVEL_STEP) && !build.ran(FIRST_STEP))
      this.build = null
    if (kind !== 'shadow') this.walkedBuild = this.build?.state === 'unwalked' ? this.build : null
    if (this.walkedBuild) {
      this.walkedBuild.state = 'walked'
      this.walkedBuild.operation = operation ?? this.walkedBuild.operation
    }
    this.endBuild()
    this.walkStart = {
      id: this.context.nextId('walk'),
      at: momentOf(record),
      tickMs: record.tickMs,
      operation,
      test: [...(this.testBlocks ?? [])][0]?.address ?? null,
      inferred,
      shadow: kind === 'shadow',
      build: this.walkedBuild,
    }
    return (this.walk = new WalkReader(this.context, this.invocation, this.walkStart))
  }

  /** Lines of the current walk turn out to be missing. It starts again, from what is not TRACE. */
  noteLeak(): void {
    this.leaksTrace = true
    if (!this.walk || !this.walkStart) return
    this.walkStart.build?.forgetDump()
    this.walk = new WalkReader(this.context, this.invocation, this.walkStart)
  }

  /** The walk that a vertex's line belongs to. */
  walkFor(record: LogRecord): WalkReader {
    return this.walk ?? this.beginWalk(record, this.announcedOperation, 'inferred')
  }

  /** The run has gone on to something else. */
  passWalk(): void {
    if (this.walk) this.walks.push(this.walk.settle({ last: momentOf(this.last), kind: 'passed' }))
    this.walk = null
  }

  /** `final`: no more lines will come, and the drafts may be used up. */
  snapshot(final: boolean): { builds: Build[]; walks: SettledWalk[] } {
    const walks = this.walks.slice()
    if (this.walk) walks.push(this.walk.settle({ last: momentOf(this.last), kind: final ? 'cut' : 'live' }))
    const open = this.build?.snapshot()
    const builds = open ? [...this.builds, open] : this.builds
    const relisted = new Map(
      walks.filter(({ listsEdges }) => listsEdges).map(({ walk }) => [walk.buildId, walk]),
    )
    const mended = (build: Build): Build => {
      const walk = relisted.get(build.id)
      return walk ? { ...build, graph: graphOf(walk) } : build
    }
    return { builds: builds.map(mended), walks }
  }

  private beginBuild(at: Moment, announced: boolean): BuildReader {
    this.endBuild()
    return (this.build = new BuildReader(this.context, at, null, announced))
  }

  endBuild(): void {
    const build = this.build?.snapshot()
    const quality = this.build?.dump?.quality ?? 'exact'
    if (build) this.builds.push(build)
    if (quality !== 'exact') this.context.notices.add(DAMAGED_DUMPS[quality])
    this.build = null
  }
}

const DAMAGED_DUMPS = {
  flat: notice(
    'damaged-graph',
    say`Graph dumps have lost their indentation. Edges come from the lines of each walk where it has them, and are otherwise guessed from the sort order.`,
  ),
  torn: notice('damaged-graph', say`Some graph dumps are torn, so their graphs may lack vertices and edges.`),
}

/** Better than a damaged dump: the graph as the walk itself listed it. Those vertices come first. */
function graphOf({ vertices }: Walk): Graph {
  const firstChild = vertices.findIndex(({ parentId }) => parentId !== null)
  const listed = firstChild < 0 ? vertices : vertices.slice(0, firstChild)
  return { nodes: listed.map(({ name, goType, dependsOn }) => ({ name, goType, dependsOn })) }
}
