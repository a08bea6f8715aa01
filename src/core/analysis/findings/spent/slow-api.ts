import { sum } from 'd3-array'
import { isRefusedTry, rollUp, type Call, type DurationMs, type Finding, type Text } from '../../../model'
import { counted, duration, named, say, sentences } from '../../../present/text'
import { configAddress, parseVertexName } from '../../../syntax/address'
import { refreshing, workOfSubject } from '../../replay/request'
import { coveredMs, upperMedian, totalMs, shareOf } from '../../spans'
import { finding, type Rule, type RuleContext } from '../rule'
import { heaviestFirst, timeByVertex } from '../slow/work-totals'
import { listOf } from '../words'
import { lengthOf, lossOf, type Loss } from './loss'

const MOST_SERVICES = 3
/** An API is slow, and not merely busy, where its average request takes this long, */
const SLOW_MS = 500
/** or this many times as long as those of the other services, and longer than a far region explains. */
const SLOW_FACTOR = 4
const FAR_MS = 200
const FEWEST_FOR_THE_NETWORK = 3
const LEAST_SHARE_BLAMED = 0.25
/** Only a search can be narrowed. A path that ends in an id is of one object. */
const SEARCHES = /^GET \S*\/[a-z][A-Za-z_-]*s$|^[^ ]*\/(?:List|Describe\w*s$|Search|Query|Scan|Lookup)/

const meanMs = (requests: Call[]): DurationMs => totalMs(requests) / requests.length
const usualMs = (requests: Call[]): DurationMs | null =>
  upperMedian(requests.map(({ durationMs }) => durationMs ?? 0))

export const slowApi: Rule = (context) => {
  const services = rollUp(context.overview.account, (entry) =>
    entry.activity === 'api' ? entry.subject : null,
  )
  if (services.length === 0) return []
  const answered = timedRequests(context)
  const byService = Map.groupBy(answered, ({ service, provider }) => service ?? provider)
  if (
    services.length >= FEWEST_FOR_THE_NETWORK &&
    [...byService.values()].every((own) => (usualMs(own) ?? 0) >= SLOW_MS)
  )
    return slowNetwork(
      services.map(({ name }) => name),
      answered,
      context,
    )

  return services.slice(0, MOST_SERVICES).flatMap(({ name }) => {
    const own = byService.get(name)
    if (!own) return []
    const othersMs = usualMs(answered.filter(({ service, provider }) => (service ?? provider) !== name))
    return slowOperation(name, own, othersMs, context) ?? slowService(name, own, othersMs, context) ?? []
  })
}

function isSlow(ms: DurationMs, othersMs: DurationMs | null): boolean {
  if (othersMs === null) return ms >= SLOW_MS
  return ms >= Math.min(Math.max(SLOW_FACTOR * othersMs, FAR_MS), Math.max(2 * othersMs, SLOW_MS))
}

/** One kind of request is slow, at a service that is not. */
function slowOperation(
  service: string,
  own: Call[],
  othersMs: DurationMs | null,
  context: RuleContext,
): Finding | null {
  const [operation = '', slow = []] =
    [...Map.groupBy(own, (call) => call.operation)].sort((a, b) => totalMs(b[1]) - totalMs(a[1]))[0] ?? []
  const rest = own.filter((call) => call.operation !== operation)
  if (rest.length === 0 || isSlow(meanMs(rest), othersMs)) return null
  if (meanMs(slow) < Math.max(SLOW_MS, SLOW_FACTOR * meanMs(rest))) return null
  const loss = lossDownTo(meanMs(rest), operation, slow, context)
  if (!loss) return null
  const blamed = blocksIn(loss, context)
  return finding({
    kind: 'slow-api',
    severity: 'warning',
    title: say`${named(service)} is slow to answer ${named(operation)}`,
    detail: sentences(
      say`${requestsInWords(slow)}, against ${duration(meanMs(rest))} for its others.`,
      waitersInWords(blamed, slow),
      loss.saving,
    ),
    advice: SEARCHES.test(operation)
      ? say`Ask for less in that request, as with a narrower filter${slow.length > 1 && ', or have fewer resources send it'}.`
      : say`See in the service why that operation is slow. Terraform can only overlap it with other work.`,
    subjects: [service, ...blamed],
    ...loss.facts,
  })
}

function slowService(
  service: string,
  own: Call[],
  othersMs: DurationMs | null,
  context: RuleContext,
): Finding | null {
  const loss = isSlow(meanMs(own), othersMs) && lossDownTo(othersMs ?? 0, service, own, context)
  if (!loss) return null
  const blamed = blocksIn(loss, context)
  const areReads = blamed.length > 0 && blamed.every((block) => parseVertexName(block).mode === 'data')
  const refreshMs = shareOf(loss.work.filter(refreshing(context.run)))
  return finding({
    kind: 'slow-api',
    severity: 'warning',
    title: say`${named(service)} is slow to answer`,
    detail: sentences(
      say`${requestsInWords(own)}${othersMs !== null && say`, and a usual one to another service ${duration(othersMs)}`}.`,
      waitersInWords(blamed, own),
      loss.saving,
    ),
    advice: sentences(
      say`Check that service's status, and the region, proxy or endpoint through which it is reached.`,
      areReads && say`Or pass in as a variable what seldom changes.`,
      refreshMs * 2 > shareOf(loss.work) && say`Or move its resources to a state that is planned less often.`,
    ),
    subjects: [service, ...blamed],
    ...loss.facts,
  })
}

/** What it costs that these requests took longer than `usualMs`. One that never got an answer shows no slowness. */
function lossDownTo(
  usualMs: DurationMs,
  subject: string | null,
  requests: Call[],
  context: RuleContext,
): Loss | null {
  const change = { subject, activities: ['api' as const] }
  const allMs = sum(context.work.filter(workOfSubject(change, context.run)).map(lengthOf))
  const share = (1 - usualMs / meanMs(requests)) * Math.min(1, totalMs(requests) / allMs)
  return lossOf(context, { ...change, share })
}

function blocksIn({ work }: Loss, { walks }: RuleContext): string[] {
  const blocks = heaviestFirst(timeByVertex(work, walks), ({ name }) => configAddress(name))
  const leastMs = sum(work.map(lengthOf)) * LEAST_SHARE_BLAMED
  return blocks.filter(({ ms }) => ms >= leastMs).map(({ key }) => key)
}

function waitersInWords(blocks: string[], requests: Call[]): Text | false {
  return (
    blocks.length > 0 && say`${listOf(blocks.map(named))} waited ${requests.length > 1 ? 'most' : 'for it'}.`
  )
}

/** Where a provider logs a request and no answer, the request lasts as long as the account has it. */
function timedRequests({ run, work }: RuleContext): Call[] {
  const waits = Map.groupBy(
    work.filter(({ activity, callId }) => activity === 'api' && run.calls[callId ?? -1]?.durationMs === null),
    ({ callId }) => callId,
  )
  const timed = (call: Call): Call => {
    const own = waits.get(call.id)
    const hasReturned = own && (run.calls[call.parentId ?? -1]?.durationMs ?? null) !== null
    return hasReturned ? { ...call, durationMs: coveredMs(own) } : call
  }
  return run.calls
    .map(timed)
    .filter(
      (call) =>
        call.kind === 'http' && call.provider !== null && call.durationMs !== null && !isRefusedTry(call),
    )
}

function requestsInWords(requests: Call[]): Text {
  return say`${counted(requests.length, 'request')} took ${duration(meanMs(requests))}${requests.length > 1 && ' each on average'}`
}

function slowNetwork(services: string[], requests: Call[], context: RuleContext): Finding[] {
  const loss = lossDownTo(0, null, requests, context)
  if (!loss) return []
  return [
    finding({
      kind: 'slow-api',
      severity: 'warning',
      title: say`Every API is slow to answer: ${listOf(services.map(named))}`,
      detail: sentences(say`${requestsInWords(requests)}, whichever the service.`, loss.saving),
      advice: say`Look at what they share: DNS, a proxy or VPN, and the distance to the region.`,
      subjects: services,
      ...loss.facts,
    }),
  ]
}
