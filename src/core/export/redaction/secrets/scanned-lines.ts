import { joinedRanges } from '../../line-ranges'
import type { RunSummary } from '../../../model'
import type { LineTest } from '../../../store/lines/describe-lines'

/** Graph dumps and waiting lines hold only names, which the model gives at less cost. */
export const mayHoldValues: LineTest = (_, kind) => kind !== 'dump' && kind !== 'waiting'

/**
 * Leaves out plugins' TRACE lines, and what core says below WARN while it builds or walks a graph.
 * That is nearly all of a large log, so most of the file is not read. Ask it about lines in rising order.
 */
export function likelyToHoldValues(runs: readonly RunSummary[]): LineTest {
  const busy = joinedRanges(runs.flatMap(({ builds, walks }) => [...builds, ...walks]))
  let next = 0
  return (line, kind, level, fromPlugin) => {
    if (!mayHoldValues(line, kind, level, fromPlugin)) return false
    if (fromPlugin) return level !== 'TRACE'
    if (kind !== 'record' || level === 'WARN' || level === 'ERROR') return true
    while ((busy[next]?.lastLine ?? Infinity) < line) next++
    return line < (busy[next]?.firstLine ?? Infinity)
  }
}
