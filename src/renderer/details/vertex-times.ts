import {
  elapsedBetween,
  type DurationMs,
  type EpochMs,
  type Step,
  type VertexOutline,
  type WalkOutline,
} from '../../core/model'

/** The walk's last sign of life. */
export function lastMomentOf({ startMs, elapsedMs }: WalkOutline): EpochMs | null {
  return startMs === null || elapsedMs === null ? null : startMs + elapsedMs
}

/** A stage's length. `open` where the log ends during it, so that it lasted at least this long. */
export interface Stint {
  ms: DurationMs | null
  open: boolean
}

function stint(known: DurationMs | null, isOpen: boolean, fromMs: EpochMs | null, walk: WalkOutline): Stint {
  return isOpen
    ? { ms: known ?? elapsedBetween(fromMs, lastMomentOf(walk)), open: true }
    : { ms: known, open: false }
}

export function blockedTime({ readyMs, status }: VertexOutline, walk: WalkOutline): Stint {
  return stint(elapsedBetween(walk.startMs, readyMs), status === 'waiting', walk.startMs, walk)
}

export function queuedTime({ readyMs, startMs, status }: VertexOutline, walk: WalkOutline): Stint {
  return stint(elapsedBetween(readyMs, startMs), status === 'queued', readyMs, walk)
}

export function runningTime({ durationMs, startMs, endMs, status }: VertexOutline, walk: WalkOutline): Stint {
  return stint(durationMs, status === 'running' && endMs === null, startMs, walk)
}

/** Each step lasts until the next, and the last until the vertex's end. */
export function stepDurations(steps: readonly Step[], endMs: EpochMs | null): (DurationMs | null)[] {
  return steps.map((step, at) =>
    elapsedBetween(step.atMs, at + 1 < steps.length ? (steps[at + 1]?.atMs ?? null) : endMs),
  )
}
