// A waiting vertex says so every five seconds, so in a slow or hung walk most lines are ones that came before.
import type { LineNumber } from '../../model'
import { detach } from '../../syntax/detach'
import { NO_LINE } from '../bytes/line'
import { Entry } from '../records/entry'
import type { LogRecord, Repeats } from '../records/record'

/** A walk in which more vertices wait has each of its lines parsed. */
const MOST_NUMBERED = 50_000

/** Numbers waiting lines, and folds those that came before into the record above them. */
export class RepeatFolder {
  private readonly numbers = new Map<string, number>()
  private messages: string[] = []

  folds(record: Entry, above: Entry | undefined): boolean {
    const isAlike = above?.atMs === record.atMs && above.unit === record.unit && above.level === record.level
    if (isAlike && this.foldsAlike(record.message, record.line, above)) return true
    const number = this.numbers.get(record.message) ?? this.numberAnew(detach(record.message))
    record.repeats = { numbers: [number], messages: this.messages }
    return false
  }

  /** For a line that has the time and the writer of the one above. */
  foldsAlike(message: string, line: LineNumber, above: Entry | undefined): boolean {
    const number = above?.repeats && above.lastLine + 1 === line ? this.numbers.get(message) : undefined
    if (!above?.repeats || number === undefined) return false
    above.repeats.numbers.push(number)
    above.lastLine = line
    return true
  }

  /** Starts a new table, if this one is full. Call it between batches: the records of one share a table. */
  trim(): void {
    if (this.messages.length < MOST_NUMBERED) return
    this.numbers.clear()
    this.messages = []
  }

  private numberAnew(message: string): number {
    this.numbers.set(message, this.messages.length)
    return this.messages.push(message) - 1
  }
}

/** One of a record's lines, as a record of its own. */
export function unfolded(record: LogRecord, { numbers, messages }: Repeats, at: number): LogRecord {
  const number = numbers[at] as number
  const entry = new Entry(NO_LINE, 'log', messages[number] as string)
  entry.atMs = record.atMs
  entry.tickMs = record.tickMs
  entry.level = record.level
  entry.line = entry.lastLine = record.line + at
  entry.repeats = { numbers: [number], messages }
  return entry
}
