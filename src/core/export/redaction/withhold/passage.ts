import { WITHIN_A_PASSAGE, type Removed, type Withhold } from '../placeholders'
import { withholdInProse } from './prose'
import { braceBalance } from './structures'

const BOX = /^│ ?/
const BOX_EDGE = /^[╷╵]/
const BLOCK =
  /^[\s\d:+~<=/-]{0,200}(?:[\w-]{1,100}(?: "[^"]{0,300}"){0,2}(?: =)? [{[]|[\])},]{1,4}(?: -> null)?)$/
const UNKNOWN_VALUE =
  /^(?:\((?:known after apply|sensitive(?: value)?)\)|<(?:computed|sensitive)>|jsonencode\()$/

/** A plan's attributes, outputs, quoted configuration, and the values that an error lists. */
const SHOWN_VALUES = [
  /^(\s{0,200}(?:(?:[-+~]|-\/\+|\+\/-|<=) +)?("[^"]{1,300}"|[\w.-]{1,200}) +(?:= ))(.+)$/,
  /^(\s{2,200}([\w.%#/~-]{1,200}): +)(["<].*)$/,
  /^(\s{2,200}(?:[-+~] )?)()(".*)$/,
  /^(\s{0,8}\d{1,6}: +)()(\S.*)$/,
  /^((?:\s{0,8}[│|] )?((?:var|local|each|self|data|module|[a-z\d]{1,40}_\w{1,100})\.\S{1,300}) is )(["\d].*)$/,
]

/** Something that began on an earlier line, and is withheld until it ends. */
interface Open {
  kind: Removed
  /** Where in a line it is over, or -1. */
  endIn(line: string): number
}

/** Reads an error's text or terminal output line by line, where a command, a key or a dump may span many. */
export class Passage {
  private open: Open | null = null

  constructor(private readonly withhold: Withhold) {}

  /** Goes on from a line that was dealt with elsewhere. */
  resumeAfter(text: string): void {
    this.open = openedBy(text)
  }

  close(): void {
    this.open = null
  }

  /** The first line of a record, which is never a part of a plan. */
  firstLine(text: string): string {
    const result = withholdInProse(text, this.withhold)
    this.open =
      result === text && !text.endsWith('-----') && !text.endsWith('command') ? null : openedBy(text)
    return result
  }

  line(text: string): string {
    if (BOX_EDGE.test(text)) this.close()
    const box = BOX.exec(text)?.[0] ?? ''
    return box + this.content(text.slice(box.length))
  }

  private content(text: string): string {
    if (this.open !== null) return this.continued(text, this.open)
    if (BLOCK.test(text)) return text
    for (const pattern of SHOWN_VALUES) {
      const [, lead, key = '', value] = pattern.exec(text) ?? []
      if (lead === undefined || value === undefined) continue
      this.open = heredocOpenedBy(value) ?? keyOpenedBy(value)
      if (UNKNOWN_VALUE.test(value)) return text
      return lead + this.withhold('DATA', key === '' ? value : `${key} = ${value}`)
    }
    return this.firstLine(text)
  }

  private continued(text: string, open: Open): string {
    const end = open.endIn(text)
    const inside = end < 0 ? text : text.slice(0, end)
    const withheld = inside.trim() === '' ? inside : this.withhold(open.kind, inside, WITHIN_A_PASSAGE)
    return end < 0 ? withheld : withheld + this.firstLine(text.slice(end))
  }
}

/** Terminal output that is cut off must not take the rest of the run's progress with it. */
const NEXT_EVENT = /^(?:Error: |\S{1,500}: (?:Still |Creat|Destr|Modif|Read|Refresh))/

function openedBy(text: string): Open | null {
  return keyOpenedBy(text) ?? commandOpenedBy(text) ?? structureOpenedBy(text)
}

function until(kind: Removed, end: RegExp): Open {
  return { kind, endIn: (line) => (NEXT_EVENT.test(line) ? 0 : line.search(end)) }
}

function keyOpenedBy(text: string): Open | null {
  const isOpen = text.includes('PRIVATE KEY') && text.lastIndexOf('-----BEGIN') > text.lastIndexOf('-----END')
  return isOpen ? until('SECRET', /-----END/) : null
}

const COMMAND_END = /':(?: (?:exit|signal|exec|fork|context)\b|$)/

function commandOpenedBy(text: string): Open | null {
  return /running command(?: '|$)/.test(text) && !COMMAND_END.test(text)
    ? until('COMMAND', COMMAND_END)
    : null
}

function heredocOpenedBy(value: string): Open | null {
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
