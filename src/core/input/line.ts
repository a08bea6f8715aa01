import type { LineNumber } from '../model'
import { startsLogLine } from './landmarks'

/** One line of the user's file. Cleaning and unwrapping change it in place. */
export interface Line {
  /** Holds line breaks only where a wrapper quoted several lines in one. */
  text: string
  /** `text` starts as a log line does. Kept in step by `setText`. */
  stamped: boolean
  readonly number: LineNumber
  readonly startByte: number
  readonly endByte: number
  /** Its bytes are ASCII, with no escape character. */
  readonly plain: boolean
  /** The part of a wrapper that tells the time. */
  stamp: string | null
  /** The container or job that a wrapper names as its writer. */
  writer: string | null
  /** A wrapper had it in quotes. */
  quoted: boolean
  /** It belongs to the page around the log. */
  outside: boolean
}

export function newLine(
  text: string,
  number: LineNumber,
  startByte: number,
  endByte: number,
  plain: boolean,
): Line {
  return { text, stamped: startsLogLine(text), number, startByte, endByte, plain, stamp: null, writer: null, quoted: false, outside: false }
}

export function setText(line: Line, text: string): void {
  line.text = text
  line.stamped = startsLogLine(text)
}
