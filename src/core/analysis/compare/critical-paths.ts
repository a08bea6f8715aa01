import { addressKey, type BeforeAfter, type Comparison, type WalkDifference, type WalkId } from '../../model'
import type { Side } from './side'

/** A shorter walk's path is chance. */
const LEAST_WALK_MS = 1000

export function resourcesOnPath({ run, analysis }: Side, walkId: WalkId | null): string[] {
  const vertices = run.walks.find(({ id }) => id === walkId)?.vertices ?? []
  const path = analysis.walks.find((walk) => walk.walkId === walkId)?.criticalPath ?? []
  return [...new Set(path.flatMap((id) => vertices[id]?.address ?? []))]
}

export function compareCriticalPaths(
  sides: BeforeAfter<Side>,
  walks: WalkDifference[],
): Comparison['criticalPaths'] {
  const spelling = (path: string[]): string => path.map(addressKey).join('\n')
  return walks
    .filter(({ beforeMs, afterMs }) => Math.max(beforeMs ?? 0, afterMs ?? 0) >= LEAST_WALK_MS)
    .map(({ operation, beforeWalkId, afterWalkId }) => ({
      operation,
      before: resourcesOnPath(sides.before, beforeWalkId),
      after: resourcesOnPath(sides.after, afterWalkId),
    }))
    .filter(
      ({ before, after }) => before.length > 0 && after.length > 0 && spelling(before) !== spelling(after),
    )
}
