import type { VertexStatus } from '../../../model'
import type { VertexBar } from '../data/bar'

export type Grouping = 'none' | 'module' | 'type' | 'provider' | 'lanes'
export type Sorting = 'start' | 'duration' | 'queue' | 'name'
/** `critical` is no status, but is picked from the same list. */
export type StatusFilter = 'any' | 'critical' | VertexStatus

export interface RowOptions {
  /** Bookkeeping vertices too. */
  everything: boolean
  grouping: Grouping
  sorting: Sorting
  /** Every word must stand in the name, in any case. */
  text: string
  status: StatusFilter
  leastMs: number
  /** By fold key: what the user opened or closed. */
  folds: ReadonlyMap<string, boolean>
  /** Shown although they are bookkeeping. */
  pinned: ReadonlySet<VertexBar>
  /** Where set, these alone are shown. */
  only: ReadonlySet<VertexBar> | null
}

export const NO_FILTER = { text: '', status: 'any', leastMs: 0 } satisfies Partial<RowOptions>

export const DEFAULT_ROW_OPTIONS: RowOptions = {
  ...NO_FILTER,
  everything: false,
  grouping: 'none',
  sorting: 'start',
  folds: new Map(),
  pinned: new Set(),
  only: null,
}

export function isFiltered({ text, status, leastMs }: Pick<RowOptions, keyof typeof NO_FILTER>): boolean {
  return text.trim() !== '' || status !== 'any' || leastMs > 0
}

export function foldOf(
  { folds }: RowOptions,
  key: string,
  byDefault: boolean,
): { key: string; open: boolean } {
  return { key, open: folds.get(key) ?? byDefault }
}
