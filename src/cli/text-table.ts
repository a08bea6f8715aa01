import type { SqlValue } from '../core/model'
import { terminalSafe } from './output'

/** Columns are sized by the first rows, so that the rest can stream. */
const MEASURED_ROWS = 1000
/** A longer value is printed whole, and pushes the rest of its row aside. */
const MAX_WIDTH = 80

/** Lines of aligned columns under their names, with numbers to the right. */
export function* textTable(names: string[], rows: Iterable<SqlValue[]>): Generator<string> {
  const measured: SqlValue[][] = []
  let format: ((row: SqlValue[]) => string) | null = null
  for (const row of rows) {
    if (format) yield format(row)
    else if (measured.push(row) === MEASURED_ROWS) format = yield* firstLines(names, measured)
  }
  if (!format) yield* firstLines(names, measured)
}

function* firstLines(names: string[], rows: SqlValue[][]): Generator<string, (row: SqlValue[]) => string> {
  const columns = names.map((name, at) => {
    const values = rows.map((row) => row[at] ?? null)
    const widest = Math.max(...[name, ...values].map((value) => cellText(value).length))
    return {
      width: Math.min(widest, MAX_WIDTH),
      isNumeric: values.some((value) => typeof value === 'number'),
    }
  })
  const format = (row: SqlValue[]): string => {
    const cells = columns.map(({ width, isNumeric }, at) => {
      const text = cellText(row[at] ?? null)
      return isNumeric ? text.padStart(width) : text.padEnd(width)
    })
    return `${cells.join('  ').trimEnd()}\n`
  }
  for (const row of [names, columns.map(({ width }) => '-'.repeat(width)), ...rows]) yield format(row)
  return format
}

function cellText(value: SqlValue): string {
  return terminalSafe(String(value ?? ''))
    .replaceAll('\n', '\\n')
    .replaceAll('\t', '\\t')
}
