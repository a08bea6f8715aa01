import { useCallback, useMemo } from 'react'
import type { Axis } from '../../core/scene/timeline/data/axis'
import { lengthOf, type Interval } from '../../core/scene/timeline/data/interval'
import { toInterval, toLogRange, type LogRange } from '../../core/scene/timeline/data/ranges'
import type { Timeline } from '../../core/scene/timeline/data/timeline'
import { useWorkspace } from '../state/workspace'

/** The workspace holds whole milliseconds and lines. Smooth panning needs the fractions too. */
const exact = new WeakMap<LogRange, { interval: Interval } & Pick<Axis, 'kind' | 'origin'>>()

/** The range that all views share, as a part of this timeline's axis. Null for all of it. */
export function useSharedRange(timeline: Timeline): [Interval | null, (interval: Interval | null) => void] {
  const shared = useWorkspace((place) => place.range)
  const range = useMemo(() => {
    if (!shared) return null
    const known = exact.get(shared)
    const same = known?.kind === timeline.axis.kind && known.origin === timeline.axis.origin
    const interval =
      same && known.interval.to <= timeline.domain.to ? known.interval : toInterval(timeline, shared)
    return lengthOf(interval) < lengthOf(timeline.domain) ? interval : null
  }, [timeline, shared])

  const setRange = useCallback(
    (interval: Interval | null) => {
      const next = interval && toLogRange(timeline, interval)
      if (next) exact.set(next, { interval, ...timeline.axis })
      useWorkspace.getState().setRange(next)
    },
    [timeline],
  )
  return [range, setRange]
}
