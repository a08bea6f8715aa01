import type { Graph } from '../../model'
import { addTo } from '../collections'
import type { LogContext } from '../log-context'
import { withoutModule } from '../messages/addresses'
import { newVisit, type Visit } from './visit'

/** Above every vertex id, so that two ids make one number. */
const ID_RANGE = 2 ** 22

/** All the vertices of one walk, and the edges of its top-level graph. */
export class VertexTable {
  readonly visits: Visit[] = []
  private readonly topLevel = new Map<string, Visit>()
  /** Of the top level, in reverse order. */
  private readonly unreached = new Map<string, Visit[]>()
  private readonly newest = new Map<string, Visit>()
  private readonly links = new Set<number>()
  private byRelativeAddress: Map<string, Visit[]> | null = null

  constructor(private readonly context: LogContext) {}

  get hasLinks(): boolean {
    return this.links.size > 0
  }

  /** Call it first: a node's index becomes its vertex's id. */
  seed({ nodes }: Graph, withEdges: boolean): void {
    for (const { name, goType, dependsOn } of nodes) {
      const { vertex } = this.addUnreached(name, goType)
      if (withEdges) vertex.dependsOn = dependsOn.slice()
    }
    for (const twins of this.unreached.values()) twins.reverse()
  }

  add(name: string, goType: string | null, parent: Visit | null): Visit {
    this.context.checkVertexCount(this.visits.length + 1)
    const visit = newVisit(this.visits.length, name, goType)
    const { vertex } = visit
    this.visits.push(visit)
    this.newest.set(vertex.name, visit)
    if (parent) vertex.parentId = parent.vertex.id
    else if (!this.topLevel.has(name)) this.topLevel.set(vertex.name, visit)
    return visit
  }

  /** The top-level vertex of that name, added if the log has not shown it yet. */
  expect(name: string): Visit {
    return this.topLevel.get(name) ?? this.addUnreached(name, null)
  }

  /** A child hides its parent of the same name. */
  newestNamed(name: string): Visit | undefined {
    return this.newest.get(name)
  }

  topLevelNamed(name: string): Visit | undefined {
    return this.topLevel.get(name)
  }

  /** The vertices that were listed at the first call, by their address without its module. */
  listedAs(relativeAddress: string): readonly Visit[] {
    if (!this.byRelativeAddress) {
      this.byRelativeAddress = new Map()
      for (const visit of this.visits) addTo(this.byRelativeAddress, withoutModule(visit.parsed), visit)
    }
    return this.byRelativeAddress.get(relativeAddress) ?? []
  }

  /** Null for `goType` takes a vertex of any type. */
  takeUnreached(name: string, goType: string | null): Visit | undefined {
    const twins = this.unreached.get(name)
    const listedType = twins?.at(-1)?.vertex.goType ?? null
    if (goType !== null && listedType !== null && listedType !== goType) return undefined
    return twins?.pop()
  }

  link({ vertex }: Visit, { vertex: dependency }: Visit): void {
    const key = vertex.id * ID_RANGE + dependency.id
    if (vertex === dependency || this.links.has(key)) return
    this.links.add(key)
    vertex.dependsOn.push(dependency.id)
  }

  private addUnreached(name: string, goType: string | null): Visit {
    const visit = this.add(name, goType, null)
    addTo(this.unreached, visit.vertex.name, visit)
    return visit
  }
}
