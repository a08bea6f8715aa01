import { holdsLine, type DurationMs, type LineRange, type Span, type TimeRange, type Work } from '../model'
import { EventQueue } from './event-queue'

export function timeRangeOf({ startMs, endMs }: Pick<Span, 'startMs' | 'endMs'>): TimeRange | null {
  return startMs === null || endMs === null ? null : { startMs, endMs }
}

export const byStart = (a: TimeRange, b: TimeRange): number => a.startMs - b.startMs

/** By their starts. Most lists are so already, and are not copied. */
export function inOrder<Range extends TimeRange>(ranges: readonly Range[]): readonly Range[] {
  for (let at = 1; at < ranges.length; at++)
    if ((ranges[at] as Range).startMs < (ranges[at - 1] as Range).startMs) return ranges.toSorted(byStart)
  return ranges
}

/** The wall time that the spans cover: where several overlap, it counts once. */
export function coveredMs(spans: readonly Pick<Span, 'startMs' | 'endMs'>[]): DurationMs {
  const ranges = inOrder(
    spans.filter((span): span is TimeRange => span.startMs !== null && span.endMs !== null),
  )
  let totalMs = 0
  let reachedMs = -Infinity
  for (const { startMs, endMs } of ranges) {
    totalMs += Math.max(0, endMs - Math.max(startMs, reachedMs))
    reachedMs = Math.max(reachedMs, endMs)
  }
  return totalMs
}

const ALL_TIME: TimeRange = { startMs: -Infinity, endMs: Infinity }

/** Shares each moment of `whole` equally among the ranges that hold it. They come in the order of their starts. */
export function equalShares(ranges: readonly TimeRange[], whole = ALL_TIME): Float64Array {
  const shares = new Float64Array(ranges.length)
  const open = new EventQueue(ranges.length)
  // What one range that never stopped would have been given so far.
  let earnedMs = 0
  let reachedMs = whole.startMs
  for (let next = 0; next < ranges.length || open.size > 0;) {
    const range = next < ranges.length ? ranges[next] : undefined
    const starts = range !== undefined && range.startMs <= open.nextTime
    const untilMs = Math.min(Math.max(starts ? range.startMs : open.nextTime, reachedMs), whole.endMs)
    if (open.size > 0) earnedMs += (untilMs - reachedMs) / open.size
    reachedMs = untilMs
    const at = starts ? next++ : open.take()
    shares[at] = starts ? -earnedMs : (shares[at] as number) + earnedMs
    if (starts) open.add(range.endMs, at)
  }
  return shares
}

export function startingWithin<Item extends LineRange>(items: readonly Item[], range: LineRange): Item[] {
  return items.filter(({ firstLine }) => holdsLine(range, firstLine))
}

/** Added up, however they overlap. */
export function totalMs(items: readonly { durationMs: DurationMs | null }[]): DurationMs {
  return items.reduce((total, { durationMs }) => total + (durationMs ?? 0), 0)
}

/** The work's part of the run's wall time. */
export const shareOf = (work: readonly Work[]): DurationMs =>
  work.reduce((ms, { shareMs }) => ms + shareMs, 0)

/** Always one of the values: of an even count, the higher of the middle two. */
export function upperMedian(values: readonly number[]): number | null {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? null
}
