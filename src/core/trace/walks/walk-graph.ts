import type { Graph, Walk } from '../../model'
import { detach } from '../../syntax/detach'
import type { LogRecord } from '../../read/records/record'
import { configAddress, parseVertexName, type VertexName } from '../../syntax/address'
import type { LogContext } from '../log-context'
import { withoutModule } from '../../syntax/address-forms'
import { destroyName, expandName, isDeposed } from '../../syntax/suffixes'
import type { WorkLine } from '../messages/work-lines'
import { prolong, RepeatedWaits } from './repeated-waits'
import { Subgraphs } from './subgraphs'
import { newVisit, type Visit } from './visit'

/** Where a walk's top-level graph comes from. `names`: a dump that lost its edges. */
type Source = 'dump' | 'names' | 'added-lines' | 'references' | 'none'

type WaitingLine = Pick<LogRecord, 'atMs' | 'line' | 'repeats'>

/** The vertices that share a name. */
interface Namesakes {
  newest: Visit
  /** The first of the top level. */
  topLevel: Visit | undefined
  /** Of the top level, in reverse order. */
  unreached: Visit[]
}

/** Above every vertex id, so that two ids make one number. */
const ID_RANGE = 2 ** 22

/** The vertices of one walk, and the edges between them. */
export class WalkGraph {
  readonly visits: Visit[] = []
  readonly subgraphs = new Subgraphs()
  readonly repeatedWaits = new RepeatedWaits()
  private source: Source = 'none'
  private readonly named = new Map<string, Namesakes>()
  private readonly links = new Set<number>()
  /** In a log with no graph: the roots that only waiting lines show, by the name of their parent. */
  private readonly waitingRoots = new Map<string, Visit>()
  private byRelativeAddress: Map<string, Visit[]> | null = null

  constructor(private readonly context: LogContext) {}

  /** Whether it is known to list every top-level vertex. */
  get hasAllVertices(): boolean {
    return this.source !== 'references' && this.source !== 'none'
  }

  /** Whether its edges come from the walk's own lines, because the build's dump is damaged or missing. */
  get listsEdges(): boolean {
    return this.source === 'added-lines'
  }

  get edges(): Walk['edges'] {
    if (this.source === 'dump' || this.source === 'added-lines') return 'complete'
    return this.source === 'references' || this.links.size > 0 ? 'partial' : 'none'
  }

  private get hasSeededEdges(): boolean {
    return this.source === 'dump' || this.source === 'references'
  }

  /** Call it first: a node's index becomes its vertex's id. */
  seed({ nodes }: Graph, source: Source): void {
    this.source = source
    for (const { name, goType, dependsOn } of nodes) {
      const { vertex } = this.addUnreached(name, goType)
      // Seeded edges never change, so the build and the walk can share them.
      if (this.hasSeededEdges) vertex.dependsOn = dependsOn
    }
    for (const { unreached } of this.named.values()) if (unreached.length > 1) unreached.reverse()
  }

  /** Vertices of other graphs are to come, and no edge can be trusted. */
  forgetEdges(): void {
    this.source = 'none'
    this.links.clear()
    for (const { vertex } of this.visits) vertex.dependsOn = []
  }

  /** A child hides its parent of the same name. */
  newestNamed(name: string): Visit | undefined {
    return this.named.get(name)?.newest
  }

  topLevelNamed(name: string): Visit | undefined {
    return this.named.get(name)?.topLevel
  }

  /** The vertex that a first line names: one that the graph lists, or else a child. */
  reach(name: string, goType: string | null): Visit {
    const listed = this.takeUnreached(name, goType)
    if (listed) return listed
    const { subgraphs } = this
    const kept = detach(name)
    const parsed = parseVertexName(kept)
    const parent = subgraphs.parentOf(parsed, goType)
    if (parent) return this.add(kept, goType ?? subgraphs.dumped.get(name)?.goType ?? null, parent, parsed)
    // A dump gives vertices that share a name the type of one of them.
    const mistyped = this.takeUnreached(name, null)
    return mistyped ?? this.add(kept, goType, (this.hasAllVertices && subgraphs.newest()) || null, parsed)
  }

  /** The vertex whose first sign is a work line. */
  reachByWork(work: WorkLine): Visit {
    const { address, action, form } = work
    const name = action === 'delete' && form.step !== 'writeChange' ? destroyName(address) : address
    return (
      this.takeUnreached(name, null) ??
      this.listedUnderAnotherName(work) ??
      this.add(detach(name), null, null)
    )
  }

  /** 0.9 to 0.12 list a graph as its walk starts. `fromStart`: the log holds the whole list. */
  readAdded(name: string, fromStart: boolean): void {
    if (this.hasSeededEdges) return
    this.expect(name)
    if (fromStart) this.source = 'added-lines'
  }

  readEdge(name: string, dependency: string): void {
    if (!this.hasSeededEdges) this.link(this.expect(name), this.expect(dependency))
  }

  readWaiting(name: string, dependency: string, record: WaitingLine): void {
    const vertex = this.waiter(name, dependency)?.vertex
    if (!vertex) return
    const { atMs, line, repeats } = record
    if (vertex.wait?.onName === dependency) prolong(vertex.wait, atMs, line)
    else {
      const onName = this.newestNamed(dependency)?.vertex.name ?? detach(dependency)
      vertex.wait = { startMs: atMs, endMs: atMs, firstLine: line, lastLine: line, onName, count: 1 }
    }
    // Which root a line means can change.
    if (repeats && name !== 'root') this.repeatedWaits.remember(repeats, vertex, vertex.wait)
  }

  /** Up to 0.11 only the subgraph's dump gives a child's edges. */
  linkToSiblings({ vertex }: Visit): void {
    if (vertex.parentId === null) return
    for (const name of this.subgraphs.dumped.get(vertex.name)?.dependsOn ?? []) {
      const sibling = this.newestNamed(name)?.vertex
      if (sibling?.parentId === vertex.parentId && sibling !== vertex) vertex.dependsOn.push(sibling.id)
    }
  }

  isChild(name: string): boolean {
    return (this.newestNamed(name)?.vertex.parentId ?? null) !== null && !this.topLevelNamed(name)
  }

  private waiter(name: string, dependencyName: string): Visit | undefined {
    const { hasAllVertices } = this
    if ((name === 'root' || !hasAllVertices) && this.isChild(dependencyName)) return undefined
    if (hasAllVertices) return this.topLevelNamed(name)
    // Without the graph, waiting lines are all that shows these two vertices and their edge.
    const known = this.topLevelNamed(dependencyName)
    const waiter = name === 'root' ? this.rootAwaiting(dependencyName) : this.expect(name)
    const dependency = known ?? this.expect(dependencyName)
    if (!known) dependency.onlyAwaited = true
    waiter.onlyAwaited = false
    if (!this.hasSeededEdges) this.link(waiter, dependency)
    return waiter
  }

  /** The root that waits for an instance is that of its resource's subgraph, and waits beside the outer one. */
  private rootAwaiting(dependencyName: string): Visit {
    const outer = this.expect('root')
    const { kind, suffix, address } = parseVertexName(dependencyName)
    const parent = expandName(configAddress(address))
    if (kind !== 'resource' || suffix?.startsWith('expand') || !this.topLevelNamed(parent)) return outer
    const root = this.waitingRoots.get(parent) ?? this.add('root', null, null)
    this.waitingRoots.set(parent, root)
    return root
  }

  /** A work line leaves out a deposed object's key, and up to 0.11 the module and whether it destroys. */
  private listedUnderAnotherName({ address, action, form }: WorkLine): Visit | undefined {
    if (this.source !== 'references' || (!form.relative && action !== 'delete')) return undefined
    this.byRelativeAddress ??= Map.groupBy(this.visits, ({ parsed }) => withoutModule(parsed))
    const candidates = (this.byRelativeAddress.get(withoutModule(parseVertexName(address))) ?? []).filter(
      ({ hasWorked, parsed }) =>
        !hasWorked && (form.relative ?? (parsed.address === address && isDeposed(parsed))),
    )
    const [first] = candidates
    if (!first || candidates.some(({ parsed }) => parsed.address !== first.parsed.address)) return undefined
    return this.takeUnreached(first.vertex.name, null)
  }

  /** Null for `goType` takes a vertex of any type. */
  private takeUnreached(name: string, goType: string | null): Visit | undefined {
    const twins = this.named.get(name)?.unreached
    const listedType = twins?.at(-1)?.vertex.goType ?? null
    if (goType !== null && listedType !== null && listedType !== goType) return undefined
    return twins?.pop()
  }

  /** The top-level vertex of that name, added if the log has not shown it yet. */
  private expect(name: string): Visit {
    return this.topLevelNamed(name) ?? this.addUnreached(detach(name), null)
  }

  private addUnreached(name: string, goType: string | null): Visit {
    const visit = this.add(name, goType, null)
    const namesakes = this.named.get(name) as Namesakes
    // A push would reserve room for 16 more, and nearly every name has one vertex.
    if (namesakes.unreached.length === 0) namesakes.unreached = [visit]
    else namesakes.unreached.push(visit)
    return visit
  }

  /** `name` must be safe to keep. */
  private add(name: string, goType: string | null, parent: Visit | null, parsed?: VertexName): Visit {
    this.context.checkVertexCount(this.visits.length + 1)
    const visit = newVisit(this.visits.length, name, goType, parsed)
    this.visits.push(visit)
    let namesakes = this.named.get(name)
    if (namesakes) namesakes.newest = visit
    else this.named.set(name, (namesakes = { newest: visit, topLevel: undefined, unreached: [] }))
    if (parent) visit.vertex.parentId = parent.vertex.id
    else namesakes.topLevel ??= visit
    return visit
  }

  private link({ vertex }: Visit, { vertex: dependency }: Visit): void {
    const key = vertex.id * ID_RANGE + dependency.id
    if (vertex === dependency || this.links.has(key)) return
    this.links.add(key)
    vertex.dependsOn.push(dependency.id)
  }
}
