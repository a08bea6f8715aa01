import type { LogLine } from '../../core/model'

export interface LineParts {
  /** Null where the line is shown as it is. */
  stamp: { whole: string; clock: string } | null
  /** Plain and matched text in turn, starting with plain. */
  message: string[]
  isCut: boolean
}

const CLOCK = /\d\d:\d\d:\d\d(\.\d{3})?/

/** A line as the list draws it: its stamp cut down to the time of day, and a search's matches apart. */
export function lineParts(
  { text, messageStart, level }: LogLine,
  pattern: RegExp | null,
  mostCharacters: number,
): LineParts {
  const whole = text.slice(0, messageStart)
  const clock = level === null ? undefined : CLOCK.exec(whole)?.[0]
  const start = clock === undefined ? 0 : messageStart
  const end = Math.min(text.length, start + mostCharacters)
  const message: string[] = []
  let at = start
  for (const { index, 0: found } of pattern ? text.matchAll(pattern) : []) {
    if (index >= end) break
    const [from, to] = [Math.max(index, at), Math.min(index + found.length, end)]
    if (to <= from) continue
    message.push(text.slice(at, from), text.slice(from, to))
    at = to
  }
  message.push(text.slice(at, end))
  return { stamp: clock === undefined ? null : { whole, clock }, message, isCut: end < text.length }
}
