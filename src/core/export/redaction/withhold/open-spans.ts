import type { Removed, Withhold } from '../placeholders'
import { withholdHeaderLine } from './http'
import { braceBalance } from './structures'

/** Something that began on an earlier line, and is withheld until it ends. */
export interface Open {
  kind: Removed
  /** Where in a line it is over, or -1. */
  endIn(line: string): number
  /** Gives a line that is not withheld whole, or else null. */
  sift?(line: string, withhold: Withhold): string | null
}

/** Terminal output that is cut off must not take the rest of the run's progress with it. */
const NEXT_EVENT =
  /^(?:Error: |(?:Apply|Destroy) complete| {2}with \S{1,500},$| {2}on \S{1,500} line \d|\S{1,500}: (?:Still |Creat|Destr|Modif|Read|Refresh))/

export function openedBy(text: string): Open | null {
  return keyOpenedBy(text) ?? commandOpenedBy(text) ?? wireDumpOpenedBy(text) ?? structureOpenedBy(text)
}

function until(kind: Removed, end: RegExp): Open {
  return { kind, endIn: (line) => (NEXT_EVENT.test(line) ? 0 : line.search(end)) }
}

export function keyOpenedBy(text: string): Open | null {
  const isOpen = text.includes('PRIVATE KEY') && text.lastIndexOf('-----BEGIN') > text.lastIndexOf('-----END')
  return isOpen ? until('SECRET', /-----END/) : null
}

const COMMAND_END = /':(?: (?:exit|signal|exec|fork|context)\b|$)/

function commandOpenedBy(text: string): Open | null {
  return /running command(?: '|$)/.test(text) && !COMMAND_END.test(text)
    ? until('COMMAND', COMMAND_END)
    : null
}

export function heredocOpenedBy(value: string): Open | null {
  const marker = /<<[-~]?(\w{1,40})$/.exec(value)?.[1]
  return marker === undefined ? null : until('DATA', new RegExp(`^[\\s+~-]{0,200}${marker}\\b`))
}

function structureOpenedBy(text: string): Open | null {
  let depth = text.includes('{') ? braceBalance(text.slice(text.indexOf('{'))) : 0
  if (depth <= 0) return null
  const endIn = (line: string): number => {
    if (NEXT_EVENT.test(line)) return 0
    depth += braceBalance(line)
    return depth > 0 ? -1 : line.lastIndexOf('}') + 1
  }
  return { kind: 'DATA', endIn }
}

const WIRE_START =
  /(?:^|\s)(?:HTTP\/[\d.]{1,3} \d{3}[A-Za-z' -]{0,60}|[A-Z]{3,7} \S{1,4000} HTTP\/[\d.]{1,3})\r?$/

/** Errors often quote a whole response. */
function wireDumpOpenedBy(text: string): Open | null {
  if (!text.includes('HTTP/') || !WIRE_START.test(text.slice(-4100))) return null
  let inHeaders = true
  return {
    kind: 'BODY',
    endIn: (line) => (NEXT_EVENT.test(line) ? 0 : -1),
    sift(line, withhold) {
      inHeaders &&= line.trim() !== ''
      return inHeaders ? withholdHeaderLine(line.trimEnd(), withhold) : null
    },
  }
}
