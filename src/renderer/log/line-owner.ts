import type { LineNumber, LogSummary } from '../../core/model'
import { useLogQuery } from '../data/queries'
import { findWalk } from '../state/current'
import { useWorkspace } from '../state/workspace'

export interface LineOwner {
  name: string
  select: () => void
}

/** The vertex that a line is about, unless it is selected already. */
export function useLineOwner(log: LogSummary, line: LineNumber | null): LineOwner | null {
  const ref = useLogQuery('vertexOfLine', line === null ? null : { line }).data ?? null
  const isSelected = useWorkspace((place) => place.walkId === ref?.walkId && place.vertexId === ref.vertexId)
  const name = useLogQuery('vertex', isSelected ? null : ref).data?.name
  const runId = findWalk(log, ref?.walkId ?? null)?.runId
  if (name === undefined || runId === undefined) return null
  return { name, select: () => useWorkspace.getState().go({ runId, ...ref, line }) }
}
