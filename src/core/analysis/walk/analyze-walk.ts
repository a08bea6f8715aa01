import {
  mostRunning,
  isLowerBound,
  type Projection,
  type Run,
  type Walk,
  type WalkAnalysis,
} from '../../model'
import type { WalkReplay } from '../replay/walk-replay'
import { criticalPathOf } from './critical-path'
import { releaserOf, scheduleOf } from './schedule'

const PROJECTED_LIMITS = [1, 2, 5, 10, 20, 50, 100]

export function analyzeWalk(walk: Walk, run: Run, replay: WalkReplay | null): WalkAnalysis {
  const releasedBy = walk.vertices.map((vertex) => releaserOf(vertex, walk.vertices))
  const known = { walkId: walk.id, peakRunning: peakRunningOf(walk, run), releasedBy }
  if (walk.edges === 'none' || walk.shadow || !showsEnds(walk)) {
    return { ...known, criticalPath: [], slackMs: walk.vertices.map(() => null), projections: [] }
  }
  const schedule = replay?.schedule ?? scheduleOf(walk.vertices)
  return {
    ...known,
    ...criticalPathOf(walk, schedule),
    projections: project(walk, replay),
  }
}

/** Without the ends of most of its resources, a walk's critical path would be a guess. */
function showsEnds({ vertices }: Walk): boolean {
  const started = vertices.filter(({ role, startLine }) => role === 'instance' && startLine !== null)
  const known = started.filter(({ endLine, status }) => endLine !== null || status === 'running')
  return vertices.some(({ endLine }) => endLine !== null)
    ? known.length >= started.length / 2
    : known.length > 0
}

/** Counted in log order, which is exact where a clock is not. */
function peakRunningOf(walk: Walk, run: Run): number | null {
  const instances = walk.vertices.filter((vertex) => vertex.role === 'instance')
  const started = instances.filter((vertex) => vertex.startLine !== null)
  if (started.length === 0) return run.detail === 'trace' && instances.length === 0 ? 0 : null
  // Below TRACE a deduced end is only an upper bound, and would count too many.
  const measured = started.filter(
    (vertex) =>
      vertex.status === 'running' ||
      isLowerBound(vertex) ||
      (vertex.endLine !== null && (run.detail === 'trace' || !vertex.inferred)),
  )
  if (measured.length < started.length / 2) return null
  return Math.min(Math.max(1, mostRunning(measured, 'order')), run.parallelism ?? Infinity)
}

function project(walk: Walk, replay: WalkReplay | null): Projection[] {
  if (!replay || walk.state !== 'done') return []
  return PROJECTED_LIMITS.map((parallelism) => ({
    parallelism,
    durationMs: replay.durationWith({ parallelism }),
  }))
}
