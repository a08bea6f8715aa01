import type { DurationMs, EpochMs, Level, LineNumber } from '../../model'
import type { Fields } from '../../syntax/fields'

/** Compressed, or left in the file. */
export type ShelvedLines = Uint8Array | { startByte: number; endByte: number }

/** Lines by their places in a table of messages. Records share the table, which only grows. */
export interface Repeats {
  readonly numbers: number[]
  readonly messages: readonly string[]
}

/**
 * One message, whatever envelope and wrappers it came in. A record stays valid after it is handed over,
 * but its strings may be slices that keep a whole chunk alive: copy the ones that you keep.
 */
export interface LogRecord {
  /** `terminal`: one line with no envelope that continues no record. `ui-json`: one event of `-json`. */
  readonly kind: 'log' | 'terminal' | 'ui-json'
  readonly line: LineNumber
  readonly lastLine: LineNumber
  /** Its zone is applied. A terminal line has a time only where a wrapper stamped it. */
  readonly atMs: EpochMs | null
  /** The resolution of `atMs`: 1 or 1000. */
  readonly tickMs: DurationMs
  readonly zoneOffsetMs: DurationMs
  /** False where the stamp holds a time of day alone. */
  readonly dated: boolean
  /** A forwarded line has the plugin's own level, where it gives one. */
  readonly level: Level | null
  /** Terragrunt unit. */
  readonly unit: string | null
  /** Terragrunt's own line, and not one that it passes on. */
  readonly fromTerragrunt: boolean
  /**
   * Set where a plugin wrote the line: its binary ("terraform-provider-aws_v5.1.0_x5"), or "" where the
   * log does not name it. Null for core's own lines, those about plugins among them.
   */
  readonly plugin: string | null
  /** The first line, after every stamp, level and plugin name. In a text log it may end in fields. */
  readonly message: string
  /** It only says again that a vertex waits for another. */
  readonly waiting: boolean
  /** Of a waiting record at TRACE: its own line, and those up to `lastLine`, which came at the same time. */
  readonly repeats: Repeats | null
  /** Of core's log records: the place of the message's prefix among those that were asked for, or -1. */
  readonly topic: number
  /** Of a large graph dump: the lines before those of `body`. Read both with `partsOfBody`. */
  readonly shelved: ShelvedLines[] | null
  /** The further lines of the message, decoded when asked for. */
  body(): string[]
  /** Its `key=value` fields or JSON members, parsed when asked for. Nested keys are joined with dots. */
  fields(): Fields
}
