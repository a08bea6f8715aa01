import { useMemo } from 'react'
import type { VertexRef, WalkSummary } from '../../core/model'
import { useWorkspace } from './workspace'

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
