import type { Projection } from './analysis'
import type { DurationMs } from './units'

/** A replay is not exact enough to promise a smaller gain. */
const LEAST_GAIN_SHARE = 0.15
const LEAST_GAIN_MS = 1000
const ENOUGH_OF_THE_BEST_GAIN = 0.8

/** The lowest projected limit that brings most of what any higher limit could. Null where none brings much. */
export function worthwhileLimit(
  walk: { projections: Projection[]; elapsedMs: DurationMs | null; tickMs: DurationMs },
  parallelism: number,
): Projection | null {
  const elapsedMs = walk.elapsedMs ?? 0
  const higher = walk.projections.filter((projection) => projection.parallelism > parallelism)
  const bestGainMs = higher.reduce((best, { durationMs }) => Math.max(best, elapsedMs - durationMs), 0)
  if (bestGainMs < Math.max(elapsedMs * LEAST_GAIN_SHARE, LEAST_GAIN_MS, walk.tickMs * 2)) return null
  return (
    higher.find(({ durationMs }) => elapsedMs - durationMs >= bestGainMs * ENOUGH_OF_THE_BEST_GAIN) ?? null
  )
}
