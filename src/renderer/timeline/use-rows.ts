import { useDeferredValue, useMemo } from 'react'
import type { VertexBar } from '../../core/scene/timeline/data/bar'
import { barOf, type Timeline } from '../../core/scene/timeline/data/timeline'
import { RowList } from '../../core/scene/timeline/rows/row-list'
import type { WalkId } from '../../core/model'
import { useWorkspace } from '../state/workspace'
import { useTimelineSettings } from './settings'

interface Rows {
  list: RowList
  selected: VertexBar | null
  marked: VertexBar[]
  orderKey: string
}

/** The rows for the present settings. What is selected or marked has a row even if it is bookkeeping. */
export function useRows(timeline: Timeline, walkId: WalkId | null): Rows {
  const settings = useDeferredValue(useTimelineSettings())
  const vertexId = useWorkspace((place) => place.vertexId)
  const markedIds = useWorkspace((place) => place.markedIds)
  const section = timeline.sections.find(({ walk }) => walk.id === walkId)

  const selected = walkId === null || vertexId === null ? null : barOf(timeline, { walkId, vertexId })
  const marked = useMemo(() => markedIds.flatMap((id) => section?.bars[id] ?? []), [section, markedIds])
  const hiddenSelected =
    selected && section?.noteworthy[selected.vertex.id] === 0 && !settings.everything ? selected : null
  const list = useMemo(() => {
    // A critical path runs through much bookkeeping, which would bury its resources.
    const someShown = marked.some(({ vertex }) => section?.noteworthy[vertex.id] === 1)
    const pinned = new Set(someShown ? [] : marked)
    if (hiddenSelected) pinned.add(hiddenSelected)
    return new RowList(timeline, { ...settings, pinned, only: null })
  }, [timeline, section, settings, marked, hiddenSelected])

  const { everything, grouping, sorting, text, status, leastMs } = settings
  return {
    list,
    selected,
    marked,
    orderKey: [everything, grouping, sorting, text, status, leastMs].join(' '),
  }
}
