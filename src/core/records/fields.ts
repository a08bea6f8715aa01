const KEY = String.raw`[@A-Za-z_][\w.@/-]{0,120}=`
const FIRST_KEY = new RegExp(String.raw`:(?: | ?\n {1,2})(?=${KEY})`, 'g')
const NEXT_KEY = new RegExp(String.raw`\s(?=${KEY})`, 'g')
const KEY_HERE = new RegExp(KEY, 'y')
const AFTER_VALUE = new RegExp(String.raw`\s{1,4}${KEY}|\s{0,4}$`, 'y')
const OPENS_ATTRIBUTE = /(?<=\s[\w:-]{1,40}=\\?)"/y
const BARRED_LINE = /\n {0,2}\|(?: |(?=\n|$))/y
const UNQUOTED = /\S*/y

/**
 * Reads hclog's `message: key=value key="a value"`. Up to Terraform 1.5 quotes inside a value are not
 * escaped, so in both styles a value ends at the quote that another key follows.
 */
export function parseFields(text: string): Map<string, string> {
  const fields = new Map<string, string>()
  let at = endOfMatch(FIRST_KEY, text, 0)
  while (at >= 0) {
    const valueAt = endOfMatch(KEY_HERE, text, at)
    const [value, end] = readValue(text, valueAt)
    fields.set(text.slice(at, valueAt - 1), value)
    at = endOfMatch(NEXT_KEY, text, end)
  }
  return fields
}

function readValue(text: string, at: number): [value: string, end: number] {
  if (text[at] === '"') return readQuoted(text, at + 1)
  if (text[at] === '\n') return readBarred(text, at)
  // A list has spaces and no quotes around it.
  const nextKeyAt = text[at] === '[' ? endOfMatch(NEXT_KEY, text, at) : null
  const end =
    nextKeyAt === null ? endOfMatch(UNQUOTED, text, at) : nextKeyAt < 0 ? text.length : nextKeyAt - 1
  return [text.slice(at, end), end]
}

function readQuoted(text: string, start: number): [value: string, end: number] {
  let end = text.indexOf('"', start)
  while (end >= 0 && endOfMatch(AFTER_VALUE, text, end + 1) < 0) {
    // In `<?xml version="1.0" encoding="UTF-8"?>` the second quote only seems to end the value.
    if (endOfMatch(OPENS_ATTRIBUTE, text, end) >= 0) end = text.indexOf('"', end + 1)
    if (end >= 0) end = text.indexOf('"', end + 1)
  }
  if (end < 0) end = text.length
  const value = text.slice(start, end)
  return [value.includes('\\"') ? value.replaceAll('\\"', '"') : value, end]
}

function readBarred(text: string, at: number): [value: string, end: number] {
  const lines: string[] = []
  for (let start; (start = endOfMatch(BARRED_LINE, text, at)) >= 0;) {
    at = text.indexOf('\n', start)
    if (at < 0) at = text.length
    lines.push(text.slice(start, at))
  }
  return [lines.join('\n'), at]
}

function endOfMatch(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from
  return pattern.test(text) ? pattern.lastIndex : -1
}
