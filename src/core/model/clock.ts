import type { DurationMs, EpochMs, Span } from './units'
import type { WalkOutline } from './walk'

/** The resolution of a run's clock. With no walk to tell it, whole seconds at both ends give it away. */
export function tickOf(run: Span & { walks: readonly WalkOutline[] }): DurationMs {
  if (run.walks.length > 0) return run.walks.reduce((tickMs, walk) => Math.max(tickMs, walk.tickMs), 1)
  return (run.startMs ?? 0) % 1000 === 0 && (run.endMs ?? 0) % 1000 === 0 ? 1000 : 1
}

const FEWEST_TICKS = 5

/** In a shorter walk than this asks for, the vertices' durations are mostly rounding. */
export function isTimeable({ elapsedMs, tickMs }: WalkOutline): boolean {
  return (elapsedMs ?? 0) >= FEWEST_TICKS * tickMs
}

/** Null where either time is not known. Never negative: a stamp of whole seconds can look too old. */
export function elapsedBetween(startMs: EpochMs | null, endMs: EpochMs | null): DurationMs | null {
  return startMs === null || endMs === null ? null : Math.max(0, endMs - startMs)
}
