import { isAscii, isUtf8 } from 'node:buffer'
import type { LineNumber } from '../../model'
import { MAX_LINE_BYTES } from './limits'
import { CR, LF, type Line, newLine } from './line'

/** Strings of this size are still made in V8's young generation, where they are cheap to drop. */
const WINDOW_BYTES = 64 * 1024
// eslint-disable-next-line no-control-regex
const UNUSUAL_BYTE = /[\x00\x1b\x80-\xff]/g

/** Whole lines of plain ASCII, from byte `offset` of the file. */
interface PlainLines {
  text: string
  bytes: Uint8Array
  offset: number
}

/** It may take some lines at once, from `start` on, and says where they end and how many they were. */
export type Shortcut = (
  lines: PlainLines,
  start: number,
  firstLine: LineNumber,
) => { end: number; count: number } | null

/** Cuts bytes into lines. ASCII is never decoded: a line is a slice of its window, taken byte for byte. */
export class LineSplitter {
  cutLines = 0
  invalidLines = 0
  private nextByte = 0
  private unfinished: Buffer[] = []
  /** Counts the bytes past the limit too, which are not kept. */
  private unfinishedBytes = 0

  constructor(
    private nextNumber: LineNumber,
    private readonly onLine: (line: Line) => void,
    private readonly shortcut: Shortcut = () => null,
  ) {}

  push(chunk: Uint8Array): void {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength)
    for (let at = 0, length; at < bytes.length; at += length) {
      const window = bytes.subarray(at, at + WINDOW_BYTES)
      // A line that two windows share takes the long way.
      length = window.lastIndexOf(LF) + 1 || window.length
      this.read(window.subarray(0, length))
    }
  }

  end(): void {
    if (this.unfinishedBytes > 0) this.finishLine(0)
  }

  /** It ends with a line break, or holds none. */
  private read(window: Buffer): void {
    if (window.at(-1) !== LF) return this.keep(window)
    const start = this.unfinishedBytes > 0 ? window.indexOf(LF) + 1 : 0
    if (start > 0) {
      this.keep(window.subarray(0, start - 1))
      this.finishLine(1)
    }
    if (start < window.length) this.split(window.subarray(start))
  }

  private split(bytes: Buffer): void {
    const text = bytes.toString('latin1')
    const allPlain = isPlain(bytes, text)
    const lines = { text, bytes, offset: this.nextByte }
    let unusualAt = allPlain ? text.length : -1
    for (let start = 0; start < text.length;) {
      const taken = allPlain ? this.shortcut(lines, start, this.nextNumber) : null
      if (taken) {
        this.nextByte += taken.end - start
        this.nextNumber += taken.count
        start = taken.end
        continue
      }
      const next = text.indexOf('\n', start) + 1
      let end = next - 1
      while (end > start && text.charCodeAt(end - 1) === CR) end--
      if (unusualAt < start) unusualAt = findUnusual(text, start)
      const plain = unusualAt >= end
      this.emit(plain ? text.slice(start, end) : this.decode(bytes.subarray(start, end)), plain, next - start)
      start = next
    }
  }

  private keep(bytes: Buffer): void {
    const room = MAX_LINE_BYTES - this.unfinishedBytes
    if (room > 0) this.unfinished.push(Buffer.from(bytes.subarray(0, room)))
    this.unfinishedBytes += bytes.length
  }

  private finishLine(breakBytes: number): void {
    const bytes = Buffer.concat(this.unfinished)
    const size = this.unfinishedBytes
    this.unfinished = []
    this.unfinishedBytes = 0
    if (size > MAX_LINE_BYTES) this.cutLines++
    let end = bytes.length
    while (bytes[end - 1] === CR) end--
    const text = this.decode(bytes.subarray(0, end))
    this.emit(text, isPlain(bytes, text), size + breakBytes)
  }

  private decode(bytes: Buffer): string {
    if (!isUtf8(bytes)) this.invalidLines++
    return bytes.toString('utf8')
  }

  private emit(text: string, plain: boolean, size: number): void {
    const startByte = this.nextByte
    const endByte = (this.nextByte += size)
    const number = this.nextNumber++
    this.onLine(newLine(text, number, startByte, endByte, plain))
  }
}

function isPlain(bytes: Buffer, text: string): boolean {
  return isAscii(bytes) && !text.includes('\x1b') && !text.includes('\0')
}

function findUnusual(text: string, from: number): number {
  UNUSUAL_BYTE.lastIndex = from
  return UNUSUAL_BYTE.test(text) ? UNUSUAL_BYTE.lastIndex - 1 : text.length
}
