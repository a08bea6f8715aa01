import type { LogLine } from '../../core/model'
import { asTextLine } from './json-line'

export interface LineParts {
  /** What stands before the message, in short: the time of day, or all of it in a line with no level. */
  stamp: string
  /** The Terragrunt unit that wrote it. */
  unit: string | null
  /** The short name of the provider that wrote it. */
  provider: string | null
  /** Plain and matched text in turn, starting with plain. */
  message: string[]
  isCut: boolean
}

const CLOCK = /\d\d:\d\d:\d\d(\.\d{3})?/
const UNIT_PREFIX = /^\[([^\]]{1,200})\] (?:terraform|tofu): (?:TF_LOG: )?/
/** An older provider stamps its lines too. */
const PROVIDER_LOGGER =
  /^(?:provider|plugin)\.terraform-provider-([a-z\d-]+)(?:[_.]\S*)?:(?: |$)(?:\d{4}\/\d\d\/\d\d [\d:]{8} )?/

/** A line as the list draws it: its stamp cut down to the time of day, and a search's matches apart. */
export function lineParts(line: LogLine, pattern: RegExp | null, mostCharacters: number): LineParts {
  const { text, messageStart } = asTextLine(line)
  const head = text.slice(0, messageStart)
  const stamp = (line.level && CLOCK.exec(head)?.[0]) ?? head.trimEnd()
  const opening = text.slice(messageStart, messageStart + 400)
  const [unitPrefix = '', unit = null] = UNIT_PREFIX.exec(opening) ?? []
  const [logger = '', provider = null] = PROVIDER_LOGGER.exec(opening.slice(unitPrefix.length)) ?? []
  const start = messageStart + unitPrefix.length + logger.length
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
  return { stamp, unit, provider, message, isCut: end < text.length }
}
