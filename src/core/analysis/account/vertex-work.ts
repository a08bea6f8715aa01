import { bisector } from 'd3-array'
import {
  runningUntilMs,
  type Activity,
  type Run,
  type TimeRange,
  type Vertex,
  type Walk,
  type Work,
} from '../../model'
import { configAddress } from '../../syntax/address'
import { BUILT_IN_PROVIDER } from '../../syntax/plugins'
import { PARALLEL } from '../../trace/walks/walk-draft'
import { claimOf, innermost, type Claim } from './claims'
import type { ProviderSide } from './placement'
import { resourceClaims, startClaims } from './provider-claims'

const ACTION = /^(?:module\.[^.]+\.)*action\./
const PROVISIONS = new Set(['provision', 'EvalApplyProvisioners'])
/** The steps that are spent in an RPC. They stand in for the calls of a provider that logs none. */
const CALLS_PROVIDER =
  /^(?:apply|plan|validate|upgradeState|readDataSource|Eval(?:Apply|Refresh|Diff|ReadData\w*|ImportState|ValidateResource))$/

const byEnd = bisector((claim: Claim) => claim.endMs)

/** Cuts the running time of vertices into stretches. */
export class VertexWork {
  /** The providers that log their RPCs. Only for these is all other time known to be core's. */
  private readonly talkative: Set<string | null>

  /**
   * `blocking` hold up every vertex that is in core, and `launches` every provider's: core starts one process at a
   * time. Each list is in order, with no overlaps.
   */
  constructor(
    private readonly run: Run,
    private readonly sides: Map<Vertex | null, ProviderSide>,
    private readonly blocking: readonly Claim[],
    private readonly launches: readonly Claim[],
  ) {
    const logged = run.calls.filter(({ kind, inferred }) => kind === 'rpc' && !inferred)
    this.talkative = new Set(logged.map(({ provider }) => provider))
  }

  addTo(work: Work[], vertex: Vertex, walk: Walk): void {
    const { startMs, provider, role } = vertex
    const endMs = runningUntilMs(vertex, walk)
    if (startMs === null || endMs === null || endMs <= startMs) return
    const span = { startMs, endMs, firstLine: vertex.startLine }
    const side = this.sides.get(vertex)
    const ref = { walkId: walk.id, vertexId: vertex.id }
    if (role === 'provider' && provider !== BUILT_IN_PROVIDER) {
      const own = claimOf(span, 'provider-start', { step: 'process', subject: provider })
      const calls = side ? startClaims(side, provider) : []
      return void innermost([{ startMs, endMs }], [...calls, during(this.launches, span), own], ref, work)
    }
    const subject = role === 'provider' || vertex.name === 'root' ? null : configAddress(vertex.name)
    const own = claimOf(span, this.restOf(vertex, subject, walk), { subject })
    const layers = side ? resourceClaims(side, subject) : []
    layers.push(...this.stepClaims(vertex, subject), during(this.blocking, span), own)
    innermost([{ startMs, endMs }], layers, ref, work)
  }

  /** What a vertex was doing when no call or step says. */
  private restOf(vertex: Vertex, block: string | null, walk: Walk): Activity {
    if (ACTION.test(block ?? '')) return 'provider'
    if (vertex.role !== 'instance') return 'core'
    // Terminal output times an instance from the start of its call to the end.
    if (this.run.detail !== 'trace') return 'provider'
    // Its steps may have gone to a vertex of the same name in another run block.
    if (walk.operation === PARALLEL) return 'unknown'
    return vertex.steps.length > 0 || this.showsCalls(vertex) ? 'core' : 'unknown'
  }

  private showsCalls({ provider }: Vertex): boolean {
    return provider === BUILT_IN_PROVIDER || this.talkative.has(provider)
  }

  /** Where steps are matched to vertices by their order, only a certain one surely ends the one before. */
  private stepClaims(vertex: Vertex, subject: string | null): Claim[][] {
    const { steps, role, action } = vertex
    if (role !== 'instance') return []
    const isSilent = !this.showsCalls(vertex)
    // Its refresh may have been given to a vertex that looks alike.
    const lacksRefresh =
      this.talkative.has(vertex.provider) &&
      action !== 'create' &&
      !this.sides.get(vertex)?.calls.some(({ operation }) => operation === 'ReadResource')
    const isRead = (name: string): boolean =>
      name === 'readDataSource' || (name === 'refresh' && lacksRefresh)
    if (!isSilent && !steps.some(({ name }) => isRead(name) || PROVISIONS.has(name))) return []
    const [provisioning, calling]: [Claim[], Claim[]] = [[], []]
    let [nextMs, nextCertainMs]: (number | null)[] = [null, null]
    for (const { name, atMs, line, certain } of steps.toReversed()) {
      const span = { startMs: atMs, endMs: nextCertainMs ?? null, firstLine: line }
      if (PROVISIONS.has(name))
        provisioning.push(
          ...claimOf(certain ? span : { ...span, endMs: nextMs ?? null }, 'provisioner', { subject }),
        )
      else if ((isSilent && CALLS_PROVIDER.test(name)) || isRead(name))
        calling.push(...claimOf(span, 'provider', { subject }))
      nextMs = atMs
      if (certain) nextCertainMs = atMs
    }
    return [provisioning, calling]
  }
}

function during(claims: readonly Claim[], { startMs, endMs }: TimeRange): Claim[] {
  const first = byEnd.right(claims, startMs)
  let end = first
  while (end < claims.length && (claims[end] as Claim).startMs < endMs) end++
  return claims.slice(first, end)
}
