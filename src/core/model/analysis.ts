import type { BuildId } from './build'
import type { Silence } from './incidents'
import type { DurationMs, LineNumber, TimeRange } from './units'
import type { VertexId } from './vertex'
import type { WalkId } from './walk'

export type ViewName = 'overview' | 'timeline' | 'graph' | 'resources' | 'calls' | 'sql'

/** Where the window goes to show why a finding holds. */
export interface Evidence {
  /** The link's words: "Show critical path". */
  label: string
  view: ViewName
  walkId: WalkId | null
  buildId: BuildId | null
  /** Marked in the view. The first is selected. */
  vertexIds: VertexId[]
  range: TimeRange | null
}

export interface Finding {
  /** crash, error, stuck, lock, cycle, orphans, throttling, and more. */
  kind: string
  severity: 'error' | 'warning' | 'info'
  title: string
  /** What happened and what it cost. */
  detail: string
  /** What to try. */
  advice: string | null
  costMs: DurationMs | null
  /** Names of the cause, not of its victims or its parents. */
  vertices: string[]
  lines: LineNumber[]
  /** Victims, bystanders and repeats, shown on request. */
  folded: { label: string; items: string[] }[]
  evidence: Evidence
}

export interface Projection {
  parallelism: number
  durationMs: DurationMs
}

export interface WalkAnalysis {
  walkId: WalkId
  /** Most resource instances running at once. */
  peakRunning: number | null
  /** First to last. */
  criticalPath: VertexId[]
  /** Empty if the log cannot tell. */
  projections: Projection[]
  /** By vertex id: how much later it could have ended without delaying the walk. */
  slackMs: (DurationMs | null)[]
  /** By vertex id: the dependency, or parent, that it waited for last. */
  releasedBy: (VertexId | null)[]
}

/** A share of a run's wall time. The parts of one level add up to the whole above them. */
export interface TimePart {
  kind: 'startup' | 'build' | 'transformer' | 'walk' | 'lock' | 'state-write' | 'approval' | 'unexplained'
  label: string
  durationMs: DurationMs
  line: LineNumber | null
  walkId: WalkId | null
  buildId: BuildId | null
  parts: TimePart[]
}

export interface Overview {
  totalMs: DurationMs | null
  parts: TimePart[]
  silences: Silence[]
}

export interface RunAnalysis {
  /** Ranked by what they cost. */
  findings: Finding[]
  overview: Overview
  /** In the order of the run's walks. */
  walks: WalkAnalysis[]
}
