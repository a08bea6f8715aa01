import type { Diagnostic } from '../../../model'
import { shortened } from '../words'

const LONGEST_MESSAGE = 700
/** Quoted names, ids and numbers: what differs between the repeats of one error. */
const PARTICULARS = /"[^"]*"|\([^()]*\)|\S*\d\S*/g

export function messageOf({ summary, detail }: Diagnostic): string {
  const text = summary.includes(detail) ? summary : `${summary}\n${detail}`
  return shortened(
    text
      .slice(0, LONGEST_MESSAGE * 2)
      .replace(/\n\s*\n/g, '\n')
      .trim(),
    LONGEST_MESSAGE,
  )
}

export function headlineOf({ summary }: Diagnostic): string {
  return shortened(summary.split('\n', 1)[0] ?? '', 120)
}

/** The same for errors that differ only in what they name. */
export function wordingOf(diagnostic: Diagnostic | null): string {
  return diagnostic?.summary.slice(0, 300).replace(PARTICULARS, '*') ?? ''
}

/** Advice is given only where the kind of error points to a remedy that its text does not. */
const REMEDIES: [RegExp, string][] = [
  [
    /Provider produced (?:inconsistent|invalid)|diffs didn't match during apply/i,
    'This is a bug in the provider. Apply again, and report it to the provider with this log.',
  ],
  [/already ?exists/i, 'The object exists outside this state. Import it, or give the resource another name.'],
  [
    /DependencyViolation|has dependencies and cannot be deleted|has a dependent object/i,
    'Something that this configuration does not manage still uses the object. Find and remove it, then run again.',
  ],
  [
    /timeout while waiting for state|context deadline exceeded/i,
    "See in the service's own console why it never became ready. If it is only slow, raise the resource's timeouts.",
  ],
  [
    /ExpiredToken|token (?:has |is )?expired/i,
    'The credentials ran out. Renew them, with a lifetime longer than the run.',
  ],
]

export function remedyFor(error: Diagnostic): string | null {
  const message = messageOf(error)
  return REMEDIES.find(([pattern]) => pattern.test(message))?.[1] ?? null
}

export const ADD_TERMINAL_OUTPUT = "Add the run's terminal output with --with: it holds the full error."
