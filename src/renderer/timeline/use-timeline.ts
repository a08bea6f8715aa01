import { useMemo } from 'react'
import type { Call, LogSummary, RunSummary, WalkData } from '../../core/model'
import { defaultAxis, hasClock, type AxisKind } from '../../core/scene/timeline/data/axis'
import { buildTimeline, type Scope, type Timeline } from '../../core/scene/timeline/data/timeline'
import { useLogQueries } from '../data/queries'
import { isInProgress } from '../runs/run-words'
import type { Current } from '../state/current'
import { useTimelineSettings } from './settings'

export interface TimelineState {
  scope: Scope
  axis: AxisKind
  /** Whether there is a time axis to choose. */
  timed: boolean
  /** Null until its data has come. */
  timeline: Timeline | null
  error: Error | null
}

const NO_CALLS: Call[][] = []

/** Asks for the walks in scope, and builds their timeline again whenever one of them grows. */
export function useTimeline({ log, run, walk }: Current): TimelineState {
  const chosenScope = useTimelineSettings((settings) => settings.scope)
  const chosenAxis = useTimelineSettings((settings) => settings.axis)
  const scope = walk || chosenScope === 'runs' ? (chosenScope ?? 'walk') : 'run'
  const allRuns = scope === 'runs' ? log.runs : null
  const ownRun = scope === 'runs' ? null : run
  const runs = useMemo(() => allRuns ?? (ownRun ? [ownRun] : []), [allRuns, ownRun])

  const outlines = scope === 'walk' && walk ? [walk] : runs.flatMap(({ walks }) => walks)
  const walks = useLogQueries(
    'walk',
    outlines.map(({ id }) => ({ walkId: id })),
  )
  const calls = useLogQueries(
    'calls',
    runs.filter(({ callCount }) => callCount > 0).map(({ id }) => ({ runId: id })),
  )

  const timed = scope === 'walk' ? outlines.every(hasClock) : runs.some(({ startMs }) => startMs !== null)
  const natural = scope === 'walk' && walk ? defaultAxis(walk) : defaultAxisOfRuns(runs, outlines)
  const axis = timed ? (chosenAxis ?? natural) : 'order'
  const live = isLive(log, runs)
  const timeline = useMemo(
    () =>
      walks.data &&
      buildTimeline({ scope, runs, walks: walks.data, calls: (calls.data ?? NO_CALLS).flat(), axis, live }),
    [scope, runs, walks.data, calls.data, axis, live],
  )
  return { scope, axis, timed, timeline, error: walks.error ?? calls.error }
}

function isLive(log: LogSummary, runs: readonly RunSummary[]): boolean {
  return runs.some((run) => isInProgress(log, run))
}

function defaultAxisOfRuns(
  runs: readonly RunSummary[],
  walks: readonly Pick<WalkData, 'tickMs'>[],
): AxisKind {
  const times = runs.flatMap(({ startMs, endMs }) => [startMs ?? [], endMs ?? []].flat())
  const startMs = Math.min(...times)
  return defaultAxis({ startMs, elapsedMs: Math.max(...times) - startMs, tickMs: walks[0]?.tickMs ?? 1 })
}
