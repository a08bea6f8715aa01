import { LF, NO_LINE } from '../bytes/line'
import { readJson } from '../envelopes/json'
import { Entry } from '../records/entry'
import type { LogRecord, Repeats, ShelvedLines } from '../records/record'
import type { Fields } from '../../syntax/fields'

/** What many records have in common. */
type Traits = Omit<
  LogRecord,
  'line' | 'lastLine' | 'atMs' | 'topic' | 'repeats' | 'message' | 'body' | 'fields' | 'shelved'
>

/** Records in a form that passes between threads with hardly a copy. */
export interface PackedRecords {
  traits: Traits[]
  /** `WIDTH` for each record. */
  numbers: Int32Array<ArrayBuffer>
  /** NaN for none. */
  times: Float64Array<ArrayBuffer>
  /** One after the other, in UTF-8. */
  messages: Uint8Array<ArrayBuffer>
  /** Where `messages` can be cut between two of them. */
  pieceEnds: number[]
  /** Each record's JSON, if it has any, and below it its further lines. Little of it will be decoded. */
  unread: Uint8Array<ArrayBuffer>
  /** By the record's place. */
  shelved: Record<number, ShelvedLines[]>
  /** The numbers of all records' `repeats`. */
  repeats: number[]
  /** What is new in their table. From 0, the table itself is. */
  numbered: { from: number; messages: string[] } | null
}

const TRAITS = 0
const LINE = 1
const LAST_LINE = 2
const TOPIC = 3
const MESSAGE_LENGTH = 4
const UNREAD_END = 5
const REPEAT_COUNT = 6
const WIDTH = 7
/** Text is decoded in pieces of about this size, which die young. A whole page's would pile up in the old generation. */
const PIECE_LENGTH = 16 * 1024

export class RecordPacker {
  private readonly messages = new TextWriter()
  private readonly unread = new TextWriter()
  private told: { table: Repeats['messages']; count: number } | null = null

  pack(records: Entry[]): PackedRecords {
    const traits: Traits[] = []
    const numbers = new Int32Array(records.length * WIDTH)
    const times = new Float64Array(records.length)
    const shelved: PackedRecords['shelved'] = {}
    const repeats: number[] = []
    let table: Repeats['messages'] | undefined
    const pieceEnds: number[] = []
    let piece = ''
    for (let index = 0, record; (record = records[index]); index++) {
      const at = index * WIDTH
      const { message, furtherLines } = record
      piece += message
      if (piece.length >= PIECE_LENGTH || index === records.length - 1) {
        this.messages.write(piece)
        pieceEnds.push(this.messages.length)
        piece = ''
      }
      if (record.json !== '') this.unread.write(record.json)
      if (record.shelved) shelved[index] = record.shelved
      if (furtherLines) this.unread.write(furtherLines.join('\n'), true)
      if (record.repeats) {
        table = record.repeats.messages
        for (const number of record.repeats.numbers) repeats.push(number)
        numbers[at + REPEAT_COUNT] = record.repeats.numbers.length
      }
      numbers[at + TRAITS] = placeOfTraits(traits, record)
      numbers[at + LINE] = record.line
      numbers[at + LAST_LINE] = record.lastLine
      numbers[at + TOPIC] = record.topic
      numbers[at + MESSAGE_LENGTH] = message.length
      numbers[at + UNREAD_END] = this.unread.length
      times[index] = record.atMs ?? NaN
    }
    return {
      traits,
      numbers,
      times,
      messages: this.messages.take(),
      pieceEnds,
      unread: this.unread.take(),
      shelved,
      repeats,
      numbered: table ? this.tell(table) : null,
    }
  }

  private tell(table: Repeats['messages']): PackedRecords['numbered'] {
    const from = this.told?.table === table ? this.told.count : 0
    this.told = { table, count: table.length }
    return { from, messages: table.slice(from) }
  }
}

class TextWriter {
  length = 0
  private scratch = Buffer.alloc(0)

  /** To make room for the most that the text can take is quicker than to measure it. */
  write(text: string, onNewLine = false): void {
    const most = this.length + 1 + text.length * 3
    if (most > this.scratch.length)
      this.scratch = Buffer.concat([this.scratch.subarray(0, this.length)], most * 2)
    if (onNewLine) this.scratch[this.length++] = LF
    this.length += this.scratch.write(text, this.length)
  }

  take(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.scratch.subarray(0, this.length))
    this.length = 0
    return bytes
  }
}

function placeOfTraits(known: Traits[], record: Entry): number {
  const { kind, level, waiting, plugin, unit, fromTerragrunt, tickMs, zoneOffsetMs, dated } = record
  for (let at = 0; at < known.length; at++) {
    const one = known[at] as Traits
    if (one.level !== level || one.waiting !== waiting || one.kind !== kind) continue
    const sameWriter = one.plugin === plugin && one.unit === unit && one.fromTerragrunt === fromTerragrunt
    if (sameWriter && one.tickMs === tickMs && one.zoneOffsetMs === zoneOffsetMs && one.dated === dated)
      return at
  }
  return known.push({ kind, level, waiting, plugin, unit, fromTerragrunt, tickMs, zoneOffsetMs, dated }) - 1
}

export class RecordUnpacker {
  private table: string[] = []

  /** One at a time, so that each dies young with all that was parsed of it. */
  unpack(packed: PackedRecords, take: (record: LogRecord) => void): void {
    const { numbers, pieceEnds, repeats, numbered } = packed
    const messages = Buffer.from(packed.messages.buffer)
    if (numbered?.from === 0) this.table = []
    for (const message of numbered?.messages ?? []) this.table.push(message)
    let piece = ''
    for (let index = 0, taken = 0, read = 0, pieceEnd = 0; index < packed.times.length; index++) {
      const length = numbers[index * WIDTH + MESSAGE_LENGTH] as number
      const count = numbers[index * WIDTH + REPEAT_COUNT] as number
      if (read + length > piece.length) {
        piece = messages.toString('utf8', pieceEnd, (pieceEnd = pieceEnds.shift() as number))
        read = 0
      }
      const own = count > 0 ? { numbers: repeats.slice(taken, (taken += count)), messages: this.table } : null
      take(new UnpackedRecord(packed, index, piece.slice(read, (read += length)), own))
    }
  }
}

class UnpackedRecord implements LogRecord {
  readonly kind: LogRecord['kind']
  readonly level: LogRecord['level']
  readonly waiting: LogRecord['waiting']
  readonly plugin: LogRecord['plugin']
  readonly unit: LogRecord['unit']
  readonly fromTerragrunt: LogRecord['fromTerragrunt']
  readonly tickMs: LogRecord['tickMs']
  readonly zoneOffsetMs: LogRecord['zoneOffsetMs']
  readonly dated: LogRecord['dated']
  readonly line: LogRecord['line']
  readonly lastLine: LogRecord['lastLine']
  readonly topic: LogRecord['topic']
  readonly atMs: LogRecord['atMs']
  private entry: Entry | null = null

  constructor(
    private readonly packed: PackedRecords,
    private readonly index: number,
    readonly message: LogRecord['message'],
    readonly repeats: LogRecord['repeats'],
  ) {
    const { numbers } = packed
    const at = index * WIDTH
    const traits = packed.traits[numbers[at + TRAITS] as number] as Traits
    this.kind = traits.kind
    this.level = traits.level
    this.waiting = traits.waiting
    this.plugin = traits.plugin
    this.unit = traits.unit
    this.fromTerragrunt = traits.fromTerragrunt
    this.tickMs = traits.tickMs
    this.zoneOffsetMs = traits.zoneOffsetMs
    this.dated = traits.dated
    this.line = numbers[at + LINE] as number
    this.lastLine = numbers[at + LAST_LINE] as number
    this.topic = numbers[at + TOPIC] as number
    const atMs = packed.times[index] ?? NaN
    this.atMs = Number.isNaN(atMs) ? null : atMs
  }

  get shelved(): LogRecord['shelved'] {
    return this.packed.shelved[this.index] ?? null
  }

  body(): string[] {
    return (this.entry ??= this.readAgain()).body()
  }

  fields(): Fields {
    return (this.entry ??= this.readAgain()).fields()
  }

  private readAgain(): Entry {
    const at = this.index * WIDTH + UNREAD_END
    const start = this.index === 0 ? 0 : this.packed.numbers[at - WIDTH]
    const end = this.packed.numbers[at]
    if (start === end) return new Entry(NO_LINE, this.kind, this.message)
    const text = Buffer.from(this.packed.unread.buffer).toString('utf8', start, end)
    const further = text.split(text.includes('\r') ? /\r?\n/ : '\n')
    const json = further.shift() as string
    const entry =
      (json === '' ? null : readJson(NO_LINE, json)) ?? new Entry(NO_LINE, this.kind, this.message)
    if (further.length > 0) entry.furtherLines = further
    return entry
  }
}
