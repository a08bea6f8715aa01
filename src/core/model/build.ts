import type { LineRange, Span } from './units'

/** Unique in a log, from 1. */
export type BuildId = number

/** A graph as dumped. Edges are indexes into `nodes`. */
export interface Graph {
  nodes: GraphNode[]
}

export interface GraphNode {
  name: string
  goType: string | null
  dependsOn: number[]
}

export interface TransformStep extends Span {
  /** Without its package: "ReferenceTransformer". */
  transformer: string
  /** It ran inside the step before it that is not nested, whose time includes its own. */
  nested: boolean
  /** Null where this version does not say. */
  changed: boolean | null
  /** The record that dumps the graph after this step. It is parsed only when asked for. */
  dump: LineRange | null
}

/** The building of a top-level graph. Subgraph builds belong to their walk. */
export interface BuildOutline extends Span {
  id: BuildId
  /** "plan", "apply"; null where the log does not say. */
  operation: string | null
  /** `check`: built only to find errors, and never walked. `failed`: did not validate. */
  state: 'walked' | 'check' | 'failed' | 'unwalked'
  steps: TransformStep[]
}

export interface Build extends BuildOutline {
  /** The last dump. */
  graph: Graph | null
}
