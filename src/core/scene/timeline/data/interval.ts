/** A stretch of an axis, measured from its origin: milliseconds or lines. */
export interface Interval {
  from: number
  to: number
}

export function lengthOf({ from, to }: Interval): number {
  return to - from
}

export function overlaps(a: Interval, b: Interval): boolean {
  return a.from <= b.to && b.from <= a.to
}

export function between(a: number, b: number): Interval {
  return { from: Math.min(a, b), to: Math.max(a, b) }
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value))
}

/** Null where there is nothing to cover. */
export function hull(intervals: Iterable<Interval>): Interval | null {
  let [from, to] = [Infinity, -Infinity]
  for (const interval of intervals) {
    from = Math.min(from, interval.from)
    to = Math.max(to, interval.to)
  }
  return from <= to ? { from, to } : null
}

/** Slides the interval into the domain, after giving it a length that the axis can show. */
export function confine(interval: Interval, domain: Interval, leastLength: number): Interval {
  const length = Math.min(Math.max(lengthOf(interval), leastLength), lengthOf(domain))
  const from = clamp((interval.from + interval.to - length) / 2, domain.from, domain.to - length)
  return { from, to: from + length }
}

/** Stretches the interval by a factor. The anchor keeps its place on screen, also at the deepest zoom. */
export function stretched(interval: Interval, anchor: number, factor: number, leastLength: number): Interval {
  const allowed = Math.max(factor, Math.min(1, leastLength / lengthOf(interval)))
  return { from: anchor - (anchor - interval.from) * allowed, to: anchor + (interval.to - anchor) * allowed }
}

export function shifted({ from, to }: Interval, distance: number): Interval {
  return { from: from + distance, to: to + distance }
}

export function padded(interval: Interval, share: number): Interval {
  const margin = lengthOf(interval) * share
  return { from: interval.from - margin, to: interval.to + margin }
}
