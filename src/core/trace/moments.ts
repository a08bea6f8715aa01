import type { Moment, Span } from '../model'

/** A copy that does not keep its record alive. */
export function momentOf({ atMs, line }: Moment): Moment {
  return { atMs, line }
}

export function spanBetween(first: Moment, last: Moment): Span {
  return { startMs: first.atMs, endMs: last.atMs, firstLine: first.line, lastLine: last.line }
}
