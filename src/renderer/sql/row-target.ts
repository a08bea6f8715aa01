import type { LogSummary, SqlValue } from '../../core/model'
import { findWalk } from '../state/current'
import type { Place } from '../state/workspace'

/** Where a result row leads, by its columns `walk_id`, `vertex_id` and `line`. Null if nowhere in this log. */
export function rowTarget(log: LogSummary, columns: string[], values: SqlValue[]): Partial<Place> | null {
  const wholeNumber = (name: string, least: number, most: number): number | null => {
    const value = values[columns.findIndex((column) => column.toLowerCase() === name)]
    return typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most
      ? value
      : null
  }
  const walk = findWalk(log, wholeNumber('walk_id', 1, Infinity))
  const vertexId = walk && wholeNumber('vertex_id', 0, walk.vertexCount - 1)
  const line = wholeNumber('line', 1, log.lineCount) ?? wholeNumber('first_line', 1, log.lineCount)
  if (!walk && line === null) return null
  return { ...(walk && { runId: walk.runId, walkId: walk.id, vertexId }), ...(line !== null && { line }) }
}
