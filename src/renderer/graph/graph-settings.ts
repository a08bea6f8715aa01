import { create } from 'zustand'
import type { Colouring } from '../../core/scene/graph/graph-scene'
import { DEFAULT_GRAPH_OPTIONS, type GraphOptions } from '../../core/scene/graph/simplify'

/** What holds for every graph, and outlasts a visit to another view. */
export interface GraphSettings extends Pick<GraphOptions, 'showBookkeeping' | 'modules'> {
  colouring: Colouring
  showSteps: boolean
}

export const useGraphSettings = create<GraphSettings>(() => ({
  showBookkeeping: DEFAULT_GRAPH_OPTIONS.showBookkeeping,
  modules: DEFAULT_GRAPH_OPTIONS.modules,
  colouring: 'status',
  showSteps: false,
}))
