import type { LineRange } from '../model'

/** Sorted, with those that touch joined. */
export function joinedRanges(ranges: readonly LineRange[]): LineRange[] {
  const joined: LineRange[] = []
  for (const { firstLine, lastLine } of ranges.toSorted((a, b) => a.firstLine - b.firstLine)) {
    const last = joined.at(-1)
    if (last && firstLine <= last.lastLine + 1) last.lastLine = Math.max(last.lastLine, lastLine)
    else joined.push({ firstLine: Math.max(1, firstLine), lastLine })
  }
  return joined
}
