import type { DurationMs } from '../../model'

/** Terraform prints "Still creating..." this often for each resource at work. */
const STILL_INTERVAL_MS = 10_000
const ROUNDING_MS = 1000

interface Progressing {
  startMs: DurationMs
  lastSeenMs: DurationMs
}

/** How much time has passed at the least, by the durations that terminal output states. */
export class OutputClock<Operation> {
  private nowMs: DurationMs = 0
  private readonly open = new Map<Operation, Progressing>()

  start(operation: Operation): void {
    this.open.set(operation, { startMs: this.nowMs, lastSeenMs: this.nowMs })
  }

  /** A line says for how long the operation has run. */
  advance(operation: Operation, elapsedMs: DurationMs | null): void {
    const progress = this.open.get(operation)
    if (!progress) return
    this.nowMs = Math.max(this.nowMs, progress.startMs + (elapsedMs ?? 0) - ROUNDING_MS)
    progress.lastSeenMs = this.nowMs
  }

  /** Whether it has missed two of its lines. That is all that shows a failure before the errors are printed. */
  fellSilent(operation: Operation): boolean {
    return this.nowMs - (this.open.get(operation)?.lastSeenMs ?? this.nowMs) > 2 * STILL_INTERVAL_MS
  }
}
