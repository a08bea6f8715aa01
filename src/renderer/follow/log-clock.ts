import { useEffect, useState } from 'react'
import type { EpochMs } from '../../core/model'

/** Less than the smallest offset between time zones, so that a log with no zone is not taken at its word. */
const SAME_CLOCK_WITHIN_MS = 14 * 60_000

/**
 * The present on a growing log's clock. Where that is not this machine's clock, it is the last stamp plus the
 * time since it was read.
 */
export function presentOf(lastStampMs: EpochMs, readAtMs: EpochMs, nowMs: EpochMs): EpochMs {
  const lagMs = readAtMs - lastStampMs
  return lagMs >= 0 && lagMs < SAME_CLOCK_WITHIN_MS ? nowMs : lastStampMs + nowMs - readAtMs
}

/** Ticks once a second, also while the log is silent. */
export function useLogClock(lastStampMs: EpochMs | null): EpochMs | null {
  const [presentMs, setPresentMs] = useState<EpochMs | null>(null)
  useEffect(() => {
    if (lastStampMs === null) return
    const readAtMs = Date.now()
    const tick = (): void => setPresentMs(presentOf(lastStampMs, readAtMs, Date.now()))
    const [first, timer] = [setTimeout(tick), setInterval(tick, 1000)]
    return () => {
      clearTimeout(first)
      clearInterval(timer)
    }
  }, [lastStampMs])
  return presentMs ?? lastStampMs
}
