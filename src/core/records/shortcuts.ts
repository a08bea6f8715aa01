// Two kinds of line make up most of a large log, and need no reading one by one. Each function here looks at whole
// lines of plain text from `start` on, calls `onLine` for those that it can vouch for, and gives their end.
import { CR } from '../input/line'
import type { Entry } from './entry'

type OnLine = (start: number, end: number) => void

const [SPACE, SMALL_A, SMALL_M, SMALL_Z] = [32, 97, 109, 122]

/** Lines that plainly continue a dump, and need no cleaning. */
export function passDumpLines(text: string, start: number, onLine: OnLine): number {
  // Without a colon a line holds no stamp, so it can be neither wrapped nor torn.
  const colon = text.indexOf(':', start)
  const limit = colon < 0 ? text.length : colon
  for (let end; (end = text.indexOf('\n', start) + 1) > 0 && end <= limit; start = end) {
    if (!isBareDumpLine(text, start, end)) break
    onLine(start, end)
  }
  return start
}

/**
 * The middle of a run of chatter that has one stamp and level. `first` began the run, and its last line is
 * left to be read, so all that a reader can learn from a line's place and time is still told.
 */
export function passChatter(
  text: string,
  start: number,
  first: Entry,
  chatter: RegExp,
  onLine: OnLine,
): number {
  const envelope = first.origin.text.slice(0, first.origin.text.indexOf('] ') + '] '.length)
  const isInRun = (at: number): boolean =>
    matchesAt(chatter, text, at + envelope.length) && text.slice(at, at + envelope.length) === envelope
  if (!isInRun(start)) return start
  for (let end; (end = text.indexOf('\n', start) + 1) > 0 && isInRun(end); start = end) onLine(start, end)
  return start
}

export function matchesAt(sticky: RegExp, text: string, at: number): boolean {
  sticky.lastIndex = at
  return sticky.test(text)
}

/** Its type is a pointer. A line is coloured as a whole or not at all, so its two ends tell. */
function isBareDumpLine(text: string, start: number, end: number): boolean {
  const star = text.indexOf('*', start)
  if (star <= start + 3 || star >= end || text.slice(star - 3, star + 2) !== ' - *t') return false
  const first = text.charCodeAt(start)
  const last = text.charCodeAt(text.charCodeAt(end - 2) === CR ? end - 3 : end - 2)
  return (first === SPACE || isSmallLetter(first)) && isSmallLetter(last) && last !== SMALL_M
}

function isSmallLetter(code: number): boolean {
  return code >= SMALL_A && code <= SMALL_Z
}
