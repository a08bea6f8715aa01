import type { DurationMs, Run, Span, Walk } from '../../../model'
import { coveredMs, startingWithin } from '../../spans'
import { isWorthTelling, type AnalyzedWalk, type RuleContext } from '../rule'

const FEWEST_TICKS = 5
/** From this share of a walk on, its resources' times are mostly waits for each other's state writes. */
const STATE_BOUND_SHARE = 0.5

export type SlowWalk = AnalyzedWalk & { elapsedMs: DurationMs }

/** The finished walks that took long enough to explain, apart from those that their state writes explain. */
export function slowWalks(context: RuleContext): SlowWalk[] {
  return context.walks.filter(
    (walk): walk is SlowWalk =>
      walk.state !== 'unfinished' &&
      walk.elapsedMs !== null &&
      walk.elapsedMs >= FEWEST_TICKS * walk.tickMs &&
      isWorthTelling(walk.elapsedMs, context) &&
      !isStateBound(walk, context.run),
  )
}

export function stateWritesIn(walk: Walk, run: Run): Span[] {
  return startingWithin(run.incidents.stateWrites, walk)
}

export function isStateBound(walk: Walk, run: Run): boolean {
  return coveredMs(stateWritesIn(walk, run)) > (walk.elapsedMs ?? Infinity) * STATE_BOUND_SHARE
}
