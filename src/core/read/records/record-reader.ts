import { Cleaner } from '../bytes/clean'
import { type Line, NO_LINE, SPACE } from '../bytes/line'
import { LineSplitter, type Shortcut } from '../bytes/line-splitter'
import { notALog } from '../bytes/sniff'
import { Unwrapper } from '../bytes/unwrapper'
import type { WrappedSpan } from '../wrappers/stack'
import type { LineKind, LineNumber, Notice } from '../../model'
import { type Envelope, readEnvelopeAt } from '../../syntax/envelope'
import { mayHoldGluedStamp } from '../envelopes/envelope-reader'
import { entryOf } from '../envelopes/text'
import { startsRun } from './clock-lookahead'
import type { Entry } from './entry'
import { endOfCleanText, endOfUsualDumpLine, isWaiting, startsDump } from './line-forms'
import { LineReader } from './line-reader'
import { noticesOf } from './notices'
import { isFromTerraform } from './recognise'
import type { LogRecord } from './record'

/** What it takes to read any part of the log again. Plain data. */
export interface Layout {
  spans: WrappedSpan[]
  /** Some line had colour codes. */
  coloured: boolean
}

/** `record` is the one that the line starts or continues. */
export type LineListener = (offset: number, kind: LineKind, record: LogRecord | null) => void

export interface RecordReaderOptions {
  /** Called once a record is whole, in line order within each unit. */
  onRecord: (record: Entry) => void
  /** Called once for each line of the file, in order. */
  onLine?: LineListener
  /** Takes the place of `onLine` for a line of the same kind and record as the last. */
  onAlikeLine?: (offset: number) => void
  /** May take a line that has the stamp of the waiting line above it, which then goes to `onAlikeLine`. */
  takesRepeat?: (message: string, line: LineNumber) => boolean
  /** Names the input in errors. */
  name?: string
  firstLine?: LineNumber
}

/** No CI job prints this much before it starts Terraform. */
const MOST_FOREIGN_BYTES = 128 * 1024 * 1024

/** Turns the bytes of a log into records. The result does not depend on where the bytes are cut. */
export class RecordReader {
  /** Of the lines given to `onLine` so far. */
  byteCount = 0
  private sawCodeFence = false
  private recognised = false
  /** A plugin's lines come in series, and trying each as core's would read it twice. */
  private expectsCore = false
  private readonly cleaner = new Cleaner()
  private readonly lines: LineReader
  private readonly unwrapper: Unwrapper
  private readonly splitter: LineSplitter

  constructor(private readonly options: RecordReaderOptions) {
    this.lines = new LineReader({
      placed: this.place,
      finished: options.onRecord,
    })
    this.unwrapper = new Unwrapper(this.cleaner, this.lines.read)
    this.splitter = new LineSplitter(
      options.firstLine ?? 1,
      this.read,
      (lines, start, firstLine) =>
        this.readCoreLines(lines, start, firstLine) ?? this.readDumpLines(lines, start, firstLine),
    )
  }

  /** Takes any slice of UTF-8, and keeps no reference to it. */
  push(bytes: Uint8Array): void {
    this.splitter.push(bytes)
    if (this.byteCount > MOST_FOREIGN_BYTES) this.refuseUnlessRecognised()
  }

  /** For a file that has gone quiet: hands over the records that look complete. A half-written line stays held. */
  flush(): void {
    this.unwrapper.flush()
    this.lines.flush()
  }

  /** Throws InputError where nothing in the input came from Terraform. */
  end(): void {
    this.splitter.end()
    this.unwrapper.end()
    this.lines.end()
    this.refuseUnlessRecognised()
  }

  /** The graph dump that the last line belonged to. */
  get openDump(): Entry | null {
    return this.lines.direct?.typedDump ?? null
  }

  notices(): Notice[] {
    const { splitter, cleaner, unwrapper, lines, sawCodeFence } = this
    return noticesOf({ splitter, cleaner, unwrapper, lines, sawCodeFence })
  }

  layout(): Layout {
    return { spans: [...this.unwrapper.spans], coloured: this.cleaner.sawColour }
  }

  private readonly read = (line: Line): void => {
    this.cleaner.clean(line)
    if (line.stamped && this.unwrapper.passesStampedLines) this.lines.read(line)
    else this.unwrapper.push(line)
  }

  /**
   * A line of core's that a stamped line follows is a whole record, so it can skip the stages that look for more.
   * The last line of such a series takes the long way, and leaves those stages as the others would have.
   */
  private readonly readCoreLines: Shortcut = ({ text, offset }, start, firstLine) => {
    if (!this.expectsCore) return null
    const prefix = this.unwrapper.stampPrefix
    const assembler = prefix || this.unwrapper.passesStampedLines ? this.lines.direct : null
    if (!assembler) return null
    let end = start
    let count = 0
    let stampAt = pastPrefix(prefix, text, start)
    let head = ''
    let waiting: Entry | null = null
    for (let envelope = stampAt < 0 ? null : readEnvelopeAt(text, stampAt); envelope; count++) {
      const messageAt = stampAt + envelope.end
      const next = text.indexOf('\n', messageAt) + 1
      const textEnd = endOfCleanText(text, next - 1)
      const nextStampAt = pastPrefix(prefix, text, next)
      head ||= text.slice(stampAt, messageAt)
      const following = nextStampAt < 0 ? null : envelopeAt(text, nextStampAt, envelope, head)
      if (textEnd < 0 || !following) break
      const message = text.slice(messageAt, textEnd)
      if (waiting && this.options.takesRepeat?.(message, firstLine + count)) {
        this.options.onAlikeLine?.(offset + end)
        this.byteCount = offset + next
      } else {
        const entry = entryOf(NO_LINE, envelope, message)
        if (entry.zoneless && (mayHoldGluedStamp(entry) || startsRun(entry))) break
        if (entry.plugin !== null || startsDump(entry) || (count === 0 && !assembler.settle())) break
        entry.line = entry.lastLine = firstLine + count
        entry.waiting = isWaiting(entry)
        this.lines.clock.time(entry)
        this.report(offset + end, offset + next, entry.waiting ? 'waiting' : 'record', entry)
        this.options.onRecord(entry)
        waiting = entry.waiting ? entry : null
      }
      end = next
      stampAt = nextStampAt
      if (following !== envelope) {
        head = ''
        waiting = null
      }
      envelope = following
    }
    return count === 0 ? null : { end, count }
  }

  /** Most lines of a large log plainly continue a dump. They join it as one piece of text, and are only counted. */
  private readonly readDumpLines: Shortcut = ({ text, bytes, offset }, start, firstLine) => {
    const dump = this.openDump
    const prefix = dump ? this.unwrapper.stampPrefix : null
    if (!dump || !(prefix || this.unwrapper.idle)) return null
    let end = start
    let count = 0
    let unwrapped = ''
    const { onLine, onAlikeLine } = this.options
    for (let colon = -1, own; (own = pastPrefix(prefix, text, end)) >= 0; count++) {
      // Without a colon a line holds no stamp, so it can be neither wrapped further nor torn.
      if (colon < own) colon = text.indexOf(':', own)
      if (colon < 0) colon = text.length
      const next = endOfUsualDumpLine(text, bytes, own)
      if (next < 0 || next > colon) break
      if (prefix) unwrapped += text.slice(own, next)
      if (count > 0 && onAlikeLine) onAlikeLine(offset + end)
      else onLine?.(offset + end, 'dump', dump)
      end = next
    }
    if (count === 0) return null
    this.byteCount = dump.furtherEndByte = offset + end
    dump.appendLines(prefix ? unwrapped : text.slice(start, end), firstLine + count - 1)
    return { end, count }
  }

  private readonly place = (entry: Entry, kind: LineKind, record: Entry | null): void => {
    if (record && kind === 'dump') {
      record.furtherStartByte ||= entry.origin.startByte
      record.furtherEndByte = entry.origin.endByte
    }
    this.recognised ||= kind === 'dump' || isFromTerraform(entry)
    this.expectsCore = this.recognised && entry.plugin === null
    if (kind === 'terminal' && entry.message.startsWith('```')) this.sawCodeFence = true
    if (!entry.sharesLine) this.report(entry.origin.startByte, entry.origin.endByte, kind, record)
  }

  private report(startByte: number, endByte: number, kind: LineKind, record: LogRecord | null): void {
    this.byteCount = endByte
    this.options.onLine?.(startByte, kind, record)
  }

  private refuseUnlessRecognised(): void {
    if (!this.recognised) throw notALog(this.options.name ?? 'The input')
  }
}

/** Where a line's own text starts, or -1 where it lacks the prefix. */
function pastPrefix(prefix: RegExp | null, text: string, start: number): number {
  if (!prefix) return start
  prefix.lastIndex = start
  return prefix.test(text) ? prefix.lastIndex : -1
}

/** Most lines start as the one before, which is quicker to check than to read. */
function envelopeAt(text: string, start: number, last: Envelope, lastHead: string): Envelope | null {
  const end = start + last.end
  const isSame = end < text.length && text.charCodeAt(end) !== SPACE && text.slice(start, end) === lastHead
  return isSame ? last : readEnvelopeAt(text, start)
}
