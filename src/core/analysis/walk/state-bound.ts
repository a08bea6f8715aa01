import type { Run, Span, Walk } from '../../model'
import { coveredMs, startingWithin } from '../spans'

const STATE_BOUND_SHARE = 0.5

export function stateWritesIn(walk: Walk, run: Run): Span[] {
  return startingWithin(run.incidents.stateWrites, walk)
}

/** In such a walk the resources' times are mostly waits for each other's state writes, and say little of them. */
export function isStateBound(walk: Walk, run: Run): boolean {
  return coveredMs(stateWritesIn(walk, run)) > (walk.elapsedMs ?? Infinity) * STATE_BOUND_SHARE
}
