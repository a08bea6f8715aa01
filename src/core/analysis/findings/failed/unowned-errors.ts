import type { Diagnostic, Run } from '../../../model'
import type { RuleContext } from '../rule'
import { isCycleMessage } from './cycle'
import { messageOf, withoutAddress } from './error-text'
import { failuresOf, followsCrash, followsInterrupt } from './failures'

const COMPARED_LENGTH = 100

/** The errors that belong to no vertex, and that no rule of their own explains. */
export function unownedErrors({ run, walks }: RuleContext): Diagnostic[] {
  const openingOf = ({ summary }: Diagnostic): string => withoutAddress(summary).slice(0, COMPARED_LENGTH)
  const owned = walks.flatMap(failuresOf).flatMap(({ error }) => (error ? openingOf(error) : []))
  // To 0.13 the log joins an error's summary and detail with a colon, and the terminal does not.
  const told = new Set(owned.flatMap((opening) => [opening, opening.split(': ', 1)[0]]))
  return run.diagnostics.filter(
    (each) => each.severity === 'error' && !told.has(openingOf(each)) && !hasOwnRule(each, run),
  )
}

/** Where one vertex failed with no message and one message has no vertex, they belong together. */
export function loneError(context: RuleContext): Diagnostic | null {
  const [only, ...others] = unownedErrors(context)
  const silent = context.walks.flatMap(failuresOf).filter(({ error }) => error === null)
  return only && others.length === 0 && silent.length === 1 && context.run.outcome === 'error' ? only : null
}

function hasOwnRule(error: Diagnostic, run: Run): boolean {
  const text = messageOf(error)
  const { locks, stateConflicts } = run.incidents
  return (
    isCycleMessage(error) ||
    followsCrash({ error, line: error.line }, run) ||
    followsInterrupt({ error, line: error.line }, run) ||
    (locks.some(({ result }) => result === 'refused') && text.includes('acquiring the state lock')) ||
    stateConflicts.some(({ message }) => text.includes(message.replace(/^Error: /, '')))
  )
}
