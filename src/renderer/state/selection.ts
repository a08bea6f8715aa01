import { useMemo } from 'react'
import type { BuildId, VertexRef, WalkSummary } from '../../core/model'
import { useWorkspace } from './workspace'

/** The build that the graph view shows, where that is not the current walk's own. */
export function useOtherBuildId(walk: WalkSummary | null): BuildId | null {
  return useWorkspace(({ view, buildId }) => (view === 'graph' && buildId !== walk?.buildId ? buildId : null))
}

/** The selected vertex, if it is one of this walk's. */
export function useSelection(walk: WalkSummary | null): VertexRef | null {
  const walkId = walk?.id
  const vertexId = useWorkspace((place) =>
    walk && place.walkId === walk.id && (place.vertexId ?? Infinity) < walk.vertexCount
      ? place.vertexId
      : null,
  )
  return useMemo(
    () => (walkId === undefined || vertexId === null ? null : { walkId, vertexId }),
    [walkId, vertexId],
  )
}
