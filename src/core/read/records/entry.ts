import type { Line } from '../bytes/line'
import type { DurationMs, EpochMs, Level, LineNumber } from '../../model'
import { TextFields, type Fields } from '../../syntax/fields'
import type { LogRecord, Repeats, ShelvedLines } from './record'

const NO_FIELDS: Fields = new Map()

/** What one line says. It becomes a record, or a further line of an earlier one. */
export class Entry implements LogRecord {
  line: LineNumber
  lastLine: LineNumber
  atMs: EpochMs | null = null
  tickMs: DurationMs = 1
  zoneOffsetMs: DurationMs = 0
  dated = true
  level: Level | null = null
  unit: string | null = null
  plugin: string | null = null
  waiting = false
  repeats: Repeats | null = null
  topic = -1
  /** Its stamp is in local time, so `atMs` still lacks the zone. */
  zoneless = false
  /** The time according to Terragrunt or a wrapper. */
  outerStamp: string | null
  /** Set where it may be a further line of a plugin's message: it has no stamp or level of its own. */
  barePluginLine = false
  /** The process that core forwarded it from. Built-in plugins share one. */
  pluginProcess: string | null = null
  /** Terragrunt wrote it. */
  fromTerragrunt = false
  /** Terragrunt says that Terraform wrote it to standard output, where no log goes. */
  fromStdout = false
  /** It is from around the log, or repeats a part of it. */
  skipped = false
  /** It is not the last entry of its line. */
  sharesLine = false
  /** Further lines may still come, so it is not handed over yet. */
  held = false
  /** Its whole line, where that is JSON. */
  json = ''
  furtherLines: string[] | null = null
  /** Of a dump: where `furtherLines` stand in the file. */
  furtherStartByte = 0
  furtherEndByte = 0
  shelved: ShelvedLines[] | null = null
  /** Some of `furtherLines` are several, with their line breaks. */
  private joined = false
  private parsedFields: Fields | null = null

  constructor(
    readonly origin: Line,
    public kind: LogRecord['kind'],
    public message: string,
  ) {
    this.line = this.lastLine = origin.number
    this.outerStamp = origin.stamp
  }

  get appendedCount(): number {
    return this.furtherLines?.length ?? 0
  }

  /** Lines with no envelope may continue it. */
  get takesBareLines(): boolean {
    return true
  }

  /** The line that was read last. */
  get tail(): string {
    return this.furtherLines?.at(-1) ?? this.message
  }

  append(text: string, line: LineNumber): void {
    ;(this.furtherLines ??= []).push(text)
    this.lastLine = line
    this.parsedFields = null
  }

  /** Whole lines, each with its line break. They are split only if the body is asked for. */
  appendLines(text: string, lastLine: LineNumber): void {
    this.append(text.trimEnd(), lastLine)
    this.joined = true
  }

  body(): string[] {
    if (this.furtherLines && this.joined) this.furtherLines = this.furtherLines.join('\n').split(/\r?\n/)
    this.joined = false
    return this.furtherLines ?? []
  }

  fields(): Fields {
    return (this.parsedFields ??= this.readFields())
  }

  protected readFields(): Fields {
    if (this.kind === 'terminal') return NO_FIELDS
    return new TextFields(this.furtherLines ? `${this.message}\n${this.body().join('\n')}` : this.message)
  }
}
