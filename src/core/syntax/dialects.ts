import type { RunOutline } from '../model'
import { memoize } from './memoize'

type Minor = readonly [major: number, minor: number]

interface Era {
  from?: Minor
  /** The first version without it. */
  before: Minor
  /** OpenTofu never gave it up. Otherwise its numbers continue Terraform's. */
  keptByOpenTofu?: true
}

/** All that is decided by a version's number. Whatever the shape of a line can show is decided by that. */
const QUIRKS = {
  /** Eval lines show when a vertex has its slot. */
  evalTrees: { before: [0, 14] },
  /** Refreshing is a walk of its own, and no kind of plan. */
  refreshWalk: { before: [0, 14] },
  wholeSeconds: { before: [0, 15] },
  /** The filter that holds a log below TRACE lets some lines through. */
  leakyLevelFilter: { before: [0, 15] },
  /** A walk can fail without a word. */
  silentFailures: { from: [0, 14], before: [1, 1] },
  /** A vertex that panics in core logs a plain `visit complete` as it unwinds. */
  completesOnPanic: { from: [0, 14], before: [1, 10], keptByOpenTofu: true },
  /** Expanding a resource for an apply takes a slot. */
  expansionTakesSlot: { from: [1, 6], before: [1, 10], keptByOpenTofu: true },
} satisfies Record<string, Era>

export type Quirk = keyof typeof QUIRKS

/** A log that does not give its version is taken to be of the newest. */
export function hasQuirk({ tool, version }: Pick<RunOutline, 'tool' | 'version'>, quirk: Quirk): boolean {
  const { from, before, keptByOpenTofu }: Era = QUIRKS[quirk]
  if (keptByOpenTofu && tool === 'opentofu') return true
  return version !== null && isBefore(version, before) && !(from && isBefore(version, from))
}

const numbersOf = memoize((version) => version.split('.', 2).map((part) => parseInt(part)))

function isBefore(version: string, [major, minor]: Minor): boolean {
  const own = numbersOf(version)
  return (own[0] as number) < major || (own[0] === major && (own[1] as number) < minor)
}
