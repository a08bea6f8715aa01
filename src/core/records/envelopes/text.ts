import type { Line } from '../../input/line'
import { Entry } from '../entry'
import { threeDigits, wallClockMs, zoneOffsetMs } from '../stamps'
import { LEVEL_TAG, levelAt } from './level'

const HCLOG = new RegExp(
  String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}(?:\d{3})?(?:Z|[+-]\d\d:?\d\d) ${LEVEL_TAG}`,
  'y',
)
const CLASSIC = new RegExp(
  String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d(?:\.\d{3,6})?(?: (?:${LEVEL_TAG})?|$)`,
  'y',
)
const SHORTEST_STAMP = '2018/05/11 09:38:45'.length
const UTC_STAMP = '2021-05-11T09:38:45.480Z'.length

/** `2021-05-11T09:38:45.480+0100 [LEVEL] message`, from Terraform 0.15 and for plugins from 0.10.1. */
export function readHclog(line: Line, text: string): Entry | null {
  HCLOG.lastIndex = 0
  if (!HCLOG.test(text)) return null
  const entry = new Entry(line, 'log', text.slice(HCLOG.lastIndex))
  const stampEnd = text[UTC_STAMP] === ' ' ? UTC_STAMP : text.indexOf(' ', UTC_STAMP)
  entry.zoneOffsetMs = zoneOffsetMs(text, stampEnd)
  entry.atMs = wallClockMs(text, 0) + threeDigits(text, SHORTEST_STAMP + 1) - entry.zoneOffsetMs
  entry.level = levelAt(text, stampEnd + 2)
  return entry
}

/** `2018/05/11 09:38:45 [LEVEL] message`, up to Terraform 0.14. The level may be missing. */
export function readClassic(line: Line, text: string): Entry | null {
  CLASSIC.lastIndex = 0
  if (!CLASSIC.test(text)) return null
  const messageAt = CLASSIC.lastIndex
  const entry = new Entry(line, 'log', text.slice(messageAt))
  const fractional = text[SHORTEST_STAMP] === '.'
  entry.atMs = wallClockMs(text, 0) + (fractional ? threeDigits(text, SHORTEST_STAMP + 1) : 0)
  entry.tickMs = fractional ? 1 : 1000
  entry.zoneless = true
  const tagAt = (fractional ? text.indexOf(' ', SHORTEST_STAMP) : SHORTEST_STAMP) + 1
  if (tagAt > 0 && tagAt < messageAt) entry.level = levelAt(text, tagAt + 1)
  return entry
}
