import { sum } from 'd3-array'
import { byPart, durationOf, rollUp, ROLL_UPS, type Call, type Finding, type Text } from '../../../model'
import { stepWords } from '../../../present/account-words'
import { amount, code, counted, joined, named, ownWords, say, sentences } from '../../../present/text'
import { isClose } from '../../../syntax/suffixes'
import { upperMedian, totalMs, shareOf } from '../../spans'
import { finding, timeOfRun, workingTimeOf, type Rule, type RuleContext } from '../rule'
import { listOf } from '../words'
import { lengthOf, lossOf } from './loss'

const KIND = 'provider-startup'
const FEWEST_ALIASES = 5
/** Any large provider takes seconds to start, and little can be done about it. */
const LEAST_PLAIN_MS = 5000
/** A second or two each, for several small ones, is no news. */
const LEAST_SPREAD_MS = 10_000
const LEAST_PLAIN_SHARE = 0.2
const SLOW_LAUNCH_MS = 2000
/** On a machine that is merely slow, the schema and the package check take longer than the launches. */
const LEAST_LAUNCH_SHARE = 0.6

const REQUEST_ADVICE: [RegExp, Text][] = [
  [
    /169\.254\.169\.254|metadata/i,
    say`It is looking for credentials in the instance metadata. Give it credentials directly, or turn that search off.`,
  ],
  [
    /GetCallerIdentity/,
    say`Use the STS endpoint of a near region, or leave the call out with ${code`skip_credentials_validation`} and ${code`skip_requesting_account_id`}.`,
  ],
  [
    /azure.*\/providers(?:\/[^/]*\/register)?$/i,
    say`Set ${code`resource_provider_registrations = "none"`} once the subscription has what it needs.`,
  ],
]
const CREDENTIALS_ADVICE = say`Give it credentials that are ready to use, such as a token fetched once before the run.`

/** Every walk starts and configures its providers afresh, before any of their resources can begin. */
export const providerStartup: Rule = (context) => {
  const found =
    slowRequest(context) ??
    manyAliases(context) ??
    slowLaunch(context) ??
    slowConfiguring(context) ??
    plainStart(context)
  return found ? [found] : []
}

function slowRequest(context: RuleContext): Finding | null {
  const { run, time } = context
  const requestOf = (callId: number | null): Call | undefined => {
    const call = run.calls[callId ?? -1]
    return call?.kind === 'http' ? call : undefined
  }
  const requests = context.workIn('provider-start').filter(({ callId }) => requestOf(callId))
  const byService = [...Map.groupBy(requests, ({ callId }) => requestOf(callId)?.service ?? null)]
  const [service] = byService.sort((a, b) => shareOf(b[1]) - shareOf(a[1]))[0] ?? []
  const loss = service && lossOf(context, { subject: service, activities: ['provider-start'], share: 1 })
  const call = loss && requestOf(loss.longest.callId)
  if (!loss || !call) return null
  const provider = call.provider ?? ''
  return finding({
    kind: KIND,
    severity: 'warning',
    title: say`The ${named(provider)} provider waited ${loss.took} for ${named(call.operation)} as it started`,
    detail: sentences(
      loss.work.length > 1
        ? say`It sent ${counted(loss.work.length, 'request')} to ${named(service)} while it was configured, the slowest taking ${time(lengthOf(loss.longest))}.`
        : say`None of its resources can begin before that is answered.`,
      loss.overlap,
      loss.saving,
    ),
    advice:
      REQUEST_ADVICE.find(([sign]) => sign.test(`${provider} ${call.host} ${call.operation}`))?.[1] ??
      CREDENTIALS_ADVICE,
    subjects: [provider, service],
    ...loss.facts,
  })
}

function manyAliases(context: RuleContext): Finding | null {
  const started = context.workIn('provider-start').filter(({ vertex }) => vertex)
  const [provider, work = []] =
    [...Map.groupBy(started, ({ subject }) => subject)].sort((a, b) => shareOf(b[1]) - shareOf(a[1]))[0] ?? []
  if (!provider) return null
  const names = context.walks.flatMap(({ vertices }) =>
    vertices.filter(
      ({ role, name, provider: own }) => role === 'provider' && own === provider && !isClose(name),
    ),
  )
  const count = new Set(names.map(({ name }) => name)).size
  if (count < FEWEST_ALIASES) return null
  // The package check, the schema and one configuration stay.
  const allMs = shareOf(context.workIn('provider-start').filter(({ subject }) => subject === provider))
  const share = (shareOf(work) / allMs) * (1 - 1 / count)
  const loss = lossOf(context, { subject: provider, activities: ['provider-start'], share })
  return (
    loss &&
    finding({
      kind: KIND,
      severity: 'warning',
      title: say`Starting ${amount(count)} configurations of the ${named(provider)} provider took ${loss.took}`,
      detail: sentences(
        say`Each alias is a process of its own, which every walk starts again.`,
        loss.overlap,
        loss.saving,
      ),
      advice: sentences(
        say`Share one configuration wherever the settings are the same, or split the configuration by alias.`,
        provider === 'aws' && say`From version 6, a resource takes its own ${code`region`}.`,
      ),
      subjects: [provider],
      ...loss.facts,
    })
  )
}

/** One provider's process is slow to come up, before core has asked it anything. */
function slowLaunch(context: RuleContext): Finding | null {
  const { run, overview, time } = context
  const entries = overview.account.filter(({ activity }) => activity === 'provider-start')
  const [{ subject: provider = null, step = null, durationMs = 0 } = {}] = rollUp(entries, byPart)
  if (provider === null || step !== 'process' || durationMs < totalMs(entries) * LEAST_LAUNCH_SHARE)
    return null
  const launches = run.incidents.stages.filter((stage) => stage.step === step)
  const [own = [], others = []] = [true, false].map((isOwn) =>
    launches.filter(({ subject }) => (subject === provider) === isOwn).map((each) => durationOf(each) ?? 0),
  )
  const [eachMs, othersMs] = [sum(own) / (own.length || 1), upperMedian(others)]
  if (eachMs < Math.max(SLOW_LAUNCH_MS, (othersMs ?? 0) * 2)) return null
  const share = 1 - (othersMs ?? 0) / eachMs
  const loss = lossOf(context, { subject: provider, activities: ['provider-start'], step, share })
  return (
    loss &&
    finding({
      kind: KIND,
      severity: 'warning',
      title: say`The process of the ${named(provider)} provider takes ${time(eachMs)} to come up`,
      detail: sentences(
        say`It was started ${counted(own.length, 'time')}${othersMs !== null && say`, and another provider usually needs ${time(othersMs)}`}.`,
        loss.saving,
      ),
      advice: say`Time its binary on its own. Look for a virus scanner, a network disk, a wrapper script, or a build for another processor.`,
      subjects: [provider],
      ...loss.facts,
    })
  )
}

/** Longer than all the rest of the starts, with no slow request to show for it. */
function slowConfiguring(context: RuleContext): Finding | null {
  const entries = context.overview.account.filter(({ activity }) => activity === 'provider-start')
  const [{ subject: provider = null, step = null } = {}] = rollUp(entries, byPart)
  if (provider === null || step !== 'configure') return null
  const loss = lossOf(context, { subject: provider, activities: ['provider-start'], step, share: 1 })
  const call = loss && context.run.calls[loss.longest.callId ?? -1]
  if (!loss || call?.kind !== 'rpc' || loss.facts.costMs < LEAST_PLAIN_MS) return null
  const isValidating = !/^Configure/.test(call.operation)
  return finding({
    kind: KIND,
    severity: 'warning',
    title: say`The ${named(provider)} provider spent ${loss.took} ${isValidating ? 'validating its configuration' : 'being configured'}`,
    detail: sentences(
      say`Every walk waits for ${named(call.operation)} again, the longest for ${context.time(lengthOf(loss.longest))}.`,
      loss.overlap,
      loss.saving,
    ),
    advice: isValidating
      ? say`That call works on the ${code`provider`} block alone. Try it without its nested blocks, and give their settings through the environment.`
      : say`A provider finds its credentials in that call, often by running a helper program. ${CREDENTIALS_ADVICE}`,
    subjects: [provider],
    ...loss.facts,
  })
}

function plainStart(context: RuleContext): Finding | null {
  const { run, overview, time } = context
  const leastMs = Math.max(LEAST_PLAIN_MS, workingTimeOf(context) * LEAST_PLAIN_SHARE)
  const loss = lossOf(
    context,
    { subject: null, activities: ['provider-start'], share: 1 },
    (ms) => ms >= leastMs,
  )
  if (!loss) return null
  const entries = overview.account.filter(({ activity }) => activity === 'provider-start')
  const isLarge = ({ durationMs }: { durationMs: number }): boolean => durationMs * 10 >= totalMs(entries)
  const timed = rollUp(entries, ROLL_UPS.provider).filter((total, at) => at === 0 || isLarge(total))
  const isSpread = timed.length > 2 && timed.every(({ durationMs }) => durationMs < LEAST_PLAIN_MS)
  if (isSpread && loss.facts.costMs < LEAST_SPREAD_MS) return null
  const providers = (timed.length > 0 ? timed : run.providers).map(({ name }) => name)
  const steps = rollUp(entries, (entry) => byPart({ ...entry, subject: null })).filter(isLarge)
  const parts = steps.map(({ step, durationMs }) => say`${ownWords(stepWords(step))} ${time(durationMs)}`)
  return finding({
    kind: KIND,
    severity: 'info',
    title: say`Starting the ${listOf(providers.map(named))} ${providers.length > 1 ? 'providers' : 'provider'} took ${loss.took}`,
    detail: sentences(
      loss.overlap,
      say`Its parts: ${joined(parts, ', ')}. They hold up the run for ${timeOfRun(loss.facts.savingMs, context)}, of which only some can be saved.`,
    ),
    advice:
      steps[0]?.step === 'package'
        ? say`Every command hashes each provider's whole package. Keep ${code`.terraform`} and the plugin cache on a fast local disk, and give the runner more CPU.`
        : say`This is the same for any number of resources, and usually CPU time. Give the runner more cores, or run fewer commands on it at once.`,
    subjects: providers,
    ...loss.facts,
  })
}
