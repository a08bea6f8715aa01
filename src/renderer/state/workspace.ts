import { create } from 'zustand'
import type {
  BuildId,
  LineNumber,
  LineRange,
  RunId,
  TimeRange,
  VertexId,
  ViewName,
  WalkId,
} from '../../core/model'

/** Where the user is. Every view reads it, so they share one selection and one range. */
export interface Place {
  view: ViewName
  runId: RunId | null
  walkId: WalkId | null
  /** The build that the graph shows; null for the walk's own. */
  buildId: BuildId | null
  vertexId: VertexId | null
  /** The vertices that a finding points at. */
  markedIds: VertexId[]
  /** The visible part of the walk, in the units of the timeline's axis; null for all of it. */
  range: TimeRange | LineRange | null
  /** The line that the log is asked to show. */
  line: LineNumber | null
}

interface Workspace extends Place {
  /** Moves to a new place. */
  go: (change: Partial<Place>) => void
  /** Zooming and panning: changes the range without counting as a move. */
  setRange: (range: Place['range']) => void
}

export const useWorkspace = create<Workspace>((set) => ({
  view: 'timeline',
  runId: null,
  walkId: null,
  buildId: null,
  vertexId: null,
  markedIds: [],
  range: null,
  line: null,
  go: (change) => set(change),
  setRange: (range) => set({ range }),
}))
