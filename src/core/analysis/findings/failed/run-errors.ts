import { countOf, type Diagnostic, type Finding, type Run } from '../../../model'
import { finding, type Rule } from '../rule'
import { foldOf, groupBy, sentences } from '../words'
import { isCycleMessage } from './cycle'
import { ADD_TERMINAL_OUTPUT, headlineOf, messageOf, remedyFor, wordingOf } from './error-text'
import { failuresOf, followsCrash, followsInterrupt } from './failures'

const MOST_FINDINGS = 8

/** Errors that belong to no vertex, and that no other rule explains. */
export const runErrors: Rule = ({ run, walks }) => {
  if (run.outcome === 'success') return []
  const failures = walks.flatMap(failuresOf)
  const told = new Set(failures.map(({ error }) => error?.summary))
  const errors = run.diagnostics.filter(
    (each) => each.severity === 'error' && !told.has(each.summary) && !hasOwnRule(each, run),
  )
  const groups = groupBy(errors, wordingOf)
  if (groups.length > 0) {
    return [...groups.slice(0, MOST_FINDINGS - 1), groups.slice(MOST_FINDINGS - 1).flat()].flatMap(describe)
  }
  return run.outcome === 'error' && failures.length === 0 && !hasKnownCause(run) ? [unexplained(run)] : []
}

function hasOwnRule(error: Diagnostic, run: Run): boolean {
  const text = messageOf(error)
  const { locks, stateConflicts } = run.incidents
  return (
    isCycleMessage(error) ||
    followsCrash(error, run) ||
    followsInterrupt(error, run) ||
    (locks.some(({ result }) => result === 'refused') && text.includes('acquiring the state lock')) ||
    stateConflicts.some(({ message }) => text.includes(message.replace(/^Error: /, '')))
  )
}

function hasKnownCause({ builds, diagnostics, incidents }: Run): boolean {
  return (
    builds.some(({ state }) => state === 'failed') ||
    diagnostics.some(({ severity }) => severity === 'error') ||
    incidents.stateConflicts.length > 0 ||
    incidents.locks.some(({ result }) => result !== 'acquired')
  )
}

function describe(group: Diagnostic[]): Finding[] {
  const [first] = group
  if (!first) return []
  const headline = headlineOf(first)
  const message = messageOf(first)
  const rest = message.startsWith(headline) ? message.slice(headline.length).trim() : message
  const others = group.length > 1 && `and ${countOf(group.length - 1, 'more error')}`
  const describeOne = (each: Diagnostic): string =>
    sentences(each.address && `${each.address}:`, messageOf(each).split('\n', 2).join(' '))
  return [
    finding({
      kind: 'error',
      severity: 'error',
      title: sentences(headline, others && `(${others})`),
      detail: rest || 'The log says no more about it.',
      advice: remedyFor(first),
      vertices: [...new Set(group.flatMap(({ address }) => address ?? []))],
      lines: group.map(({ line }) => line),
      folded: [foldOf('Errors', others ? group.map(describeOne) : [])],
      evidence: { label: 'Show the error', view: 'overview' },
    }),
  ]
}

function unexplained(run: Run): Finding {
  const walk = run.walks.findLast(({ state }) => state === 'failed')
  return finding({
    kind: 'error',
    severity: 'error',
    title: 'The run failed, and this log does not say where',
    detail: 'Errors are printed to the terminal, and not all of them are also logged.',
    advice: ADD_TERMINAL_OUTPUT,
    lines: [walk?.lastLine ?? run.lastLine],
    evidence: { label: 'Show where it ends', view: walk ? 'timeline' : 'overview', walkId: walk?.id ?? null },
  })
}
