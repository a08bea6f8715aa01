import type {
  Call,
  GraphNode,
  LogSummary,
  Overview,
  Run,
  RunSummary,
  Vertex,
  VertexOutline,
  WalkAnalysis,
} from '../../model'
import type { LineIndex } from '../lines/line-index'
import type { PageChecksums } from '../lines/page-checksums'

/**
 * The views and exports read the model from documents, each found by its kind and an id. The SQL tables repeat
 * a part of it, so the model can change while their columns stay.
 */
export interface Documents {
  log: Omit<LogSummary, 'runs'>
  'line-index': LineIndex
  /** By the source's place in the line index. */
  checksums: PageChecksums
  'run-summary': RunSummary
  'run-details': Pick<Run, 'providerWaits' | 'diagnostics' | 'incidents'>
  overview: Overview
  'walk-analysis': WalkAnalysis
}

/** Documents that can be long. They are stored in parts, so one item is read without the rest. */
export interface Lists {
  calls: Call
  'graph-nodes': GraphNode
  'vertex-outlines': VertexOutline
  'vertex-details': Omit<Vertex, keyof VertexOutline>
}

/** A number for each line of a block. */
export type LineColumn = 'line-tags' | 'line-lengths' | 'line-times' | 'line-providers'

export type DocumentKind = keyof Documents | keyof Lists | LineColumn

/** The id of a document of which a log has one. */
export const SOLE = 0
export const ITEMS_PER_PART = 2048
