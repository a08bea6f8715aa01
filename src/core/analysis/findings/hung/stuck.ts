import {
  countOf,
  heldUpBy,
  type DurationMs,
  type Finding,
  type Moment,
  type Vertex,
  type Walk,
} from '../../../model'
import { sum } from '../../spans'
import { failureInWords, failuresOf, followsInterrupt } from '../failed/failures'

import { endOf, inFlightAt, lineOf, ranForMs, walkAt } from '../in-flight'
import { finding, type Rule, type RuleContext } from '../rule'
import { foldOf, idsOf, listOf, namesOf, sentences, walkName } from '../words'
import { activityOf } from './activity'
import { showsEveryStart, WAITING_LINE_INTERVAL_MS, waitsOf, type WaitChain } from './wait-chains'

/** Waiting lines begin after this long. A vertex that had run for less shows no sign of a hang. */
const SHORTEST_HANG_MS = WAITING_LINE_INTERVAL_MS

export interface Standstill {
  walk: Walk
  moment: Moment
  /** Longest running first. */
  suspects: Vertex[]
  chains: WaitChain[]
}

/** What was running when an interrupt arrived or the log stops. Null where the run ended by itself. */
export function standstillOf({ run, walks, live }: RuleContext): Standstill | null {
  const { interrupt } = run.incidents
  if (run.outcome === 'success' || (!interrupt && (live || run.outcome === 'crash'))) return null
  const moment = interrupt ?? endOf(run)
  const walk = walkAt(walks, moment.line)
  if (!walk || (!interrupt && walk.state === 'done')) return null
  const running = inFlightAt(walk, run, moment)
  // The waits that hold at the end of the log may have begun after an interrupt.
  const chains = waitsOf(walk).chains.filter(
    ({ end }) => !interrupt || (end?.readyLine ?? 0) <= interrupt.line,
  )
  // A fragment may hold waiting lines alone. What they lead to is then all that is known to be unfinished.
  const awaited =
    showsEveryStart(walk) && run.detail === 'trace' ? [] : chains.flatMap(({ end }) => end ?? [])
  const runningAddresses = new Set(running.map(({ name }) => name))
  const others = awaited.filter(
    ({ name, role }) => !runningAddresses.has(name) && (running.length === 0 || role === 'instance'),
  )
  const suspects = [...running, ...others.filter(({ status }) => status !== 'queued')]
  return suspects.length > 0 ? { walk, moment, suspects, chains } : null
}

export const stuck: Rule = (context) => {
  const standstill = standstillOf(context)
  return standstill ? describe(standstill, context) : []
}

function describe({ walk, moment, suspects, chains }: Standstill, context: RuleContext): Finding[] {
  const { run, time } = context
  const seenForMs = new Map(chains.map((chain) => [chain.end, chain.seenForMs]))
  const ranMs = (vertex: Vertex): DurationMs | null =>
    ranForMs(vertex, moment) ?? (seenForMs.get(vertex) || null)
  const [first] = suspects.toSorted((a, b) => (ranMs(b) ?? 0) - (ranMs(a) ?? 0))
  if (!first) return []
  const longestMs = ranMs(first)
  const dump = run.incidents.crashes.find(({ kind }) => kind === 'sigquit')
  const { interrupt } = run.incidents
  const cutOff =
    !interrupt && !dump && (longestMs === null ? chains.length === 0 : longestMs < SHORTEST_HANG_MS)
  const activity = activityOf(first, walk, moment, context)
  const held = heldUpBy(walk.vertices, idsOf(suspects)).all.flatMap((id) => walk.vertices[id] ?? [])
  const heldResources = held.filter(({ role }) => role === 'instance')
  const waitingLines = sum(chains.flatMap(({ waiters }) => waiters.map(({ wait }) => wait?.count ?? 0)))
  const subject = `${listOf(namesOf([first, ...suspects]), 1)} ${suspects.length === 1 ? 'was' : 'were'}`
  const cancelled = failuresOf(walk).filter((failure) => followsInterrupt(failure, run))
  const withTime = (vertex: Vertex): string =>
    sentences(vertex.name, ranMs(vertex) !== null && `(${time(ranMs(vertex) ?? 0)})`)
  return [
    finding({
      kind: 'stuck',
      severity: cutOff ? 'warning' : 'error',
      title: interrupt
        ? `Interrupted while ${subject} running`
        : cutOff
          ? `The log stops while ${subject} running`
          : `${subject} still running when the log ends`,
      detail: sentences(
        longestMs !== null &&
          longestMs >= 1000 &&
          `${suspects.length === 1 ? 'It' : first.name} had run for ${interrupt ? '' : 'at least '}${time(longestMs)}.`,
        activity.words &&
          suspects.length > 1 &&
          (longestMs ?? 0) < 1000 &&
          `The first to start was ${first.name}.`,
        activity.words,
        heldResources.length > 0 &&
          `${suspects.length === 1 ? 'It holds' : 'They hold'} up ${listOf(namesOf(heldResources))}.`,
        waitingLines > 1 &&
          !cutOff &&
          `The ${countOf(waitingLines, 'waiting line')} of the vertices behind are a symptom, not the cause.`,
        dump && 'The stack dump was asked for with SIGQUIT, and is not a crash.',
        cutOff &&
          `The log shows no long wait. The file may be cut short, or the ${walkName(walk)} was killed, or it hung right here.`,
        interrupt && !activity.words && longestMs === null && 'The log does not say for how long.',
      ),
      advice: cutOff
        ? 'Check that the log is whole, and whether a CI timeout or a lack of memory ended the process.'
        : activity.advice,
      costMs: longestMs,
      vertices: namesOf([first, ...suspects]),
      lines: [
        ...activity.lines,
        lineOf(first),
        chains[0]?.waiters[0]?.wait?.lastLine,
        dump?.firstLine,
        moment.line,
      ],
      folded: [
        foldOf('Running', suspects.length > 1 ? suspects.map(withTime) : []),
        foldOf(
          'Chains of waiting',
          chains.map(({ longest }) => chainInWords(longest)),
        ),
        foldOf(
          'Held up',
          [...heldResources, ...held.filter(({ role }) => role !== 'instance')].map(({ name }) => name),
        ),
        foldOf('Failed because of the interrupt', cancelled.map(failureInWords)),
      ],
      evidence: {
        label: 'Show what was running',
        view: 'timeline',
        walkId: walk.id,
        vertexIds: idsOf([...new Set([first, ...suspects])]),
      },
    }),
  ]
}

function chainInWords(names: string[]): string {
  return (names.length > 8 ? [...names.slice(0, 3), '…', ...names.slice(-4)] : names).join(' → ')
}
