import type Database from 'better-sqlite3'
import { SQL_TABLES } from '../../model'
import type { LogReader } from '../log-reader'

/** `lines` reads the log as it is asked. `lines(first, last)` reads only that range. */
export function addLinesTable(database: Database.Database, reader: LogReader): void {
  database.table('lines', {
    columns: SQL_TABLES.filter(({ name }) => name === 'lines').flatMap(({ columns }) =>
      columns.map(({ name }) => name),
    ),
    parameters: ['from_line', 'to_line'],
    *rows(from: unknown = 1, to: unknown = Infinity) {
      const range = { firstLine: Math.ceil(Number(from ?? NaN)), lastLine: Math.floor(Number(to ?? NaN)) }
      if (!(range.firstLine <= range.lastLine)) return
      for (const { line, atMs, level, provider, kind, text, messageStart } of reader.sourceLines(range)) {
        // SQLite would take a plain number for a real one, and show line 5 as 5.0.
        const time = atMs === null ? null : BigInt(Math.round(atMs))
        yield [BigInt(line), time, level, provider, kind, text, text.slice(messageStart)]
      }
    },
  })
}
