import type { LineFilter, LineNumber, LogRow } from '../../core/model'
import { bridge } from '../data/bridge'

export interface Located {
  index: number
  /** The nearest row, where none shows the line. Undefined where the filter leaves no row. */
  row: LogRow | undefined
  showing: 'shown' | 'folded' | 'filtered-out'
}

export async function locateLine(filter: LineFilter, line: LineNumber): Promise<Located> {
  const [nearest = 0] = await bridge.query('rowsOfLines', { filter, lines: [line] })
  const index = Math.max(0, nearest)
  const [row] = (await bridge.query('logRows', { filter, firstRow: index, count: 1 })).rows
  if (row?.line === line) return { index, row, showing: 'shown' }
  const isFolded = row !== undefined && line > row.line && line <= row.line + row.foldedCount
  return { index, row, showing: isFolded ? 'folded' : 'filtered-out' }
}
