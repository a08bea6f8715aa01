import { type BeforeAfter, onBoth, type RunSummary, type WalkData } from '../../../model'
import { defaultAxis, hasClock } from './axis'
import { hull, type Interval } from './interval'
import { buildTimeline, type Timeline } from './timeline'

export interface PairedWalk {
  run: RunSummary
  walk: WalkData
}

/** Two walks on one scale, each from its own start. */
export function pairTimelines(sides: BeforeAfter<PairedWalk>): {
  timelines: BeforeAfter<Timeline>
  domain: Interval
} {
  const walks = [sides.before.walk, sides.after.walk]
  const axis = walks.every(hasClock) && walks.some((walk) => defaultAxis(walk) === 'time') ? 'time' : 'order'
  const timelines = onBoth(sides, ({ run, walk }) =>
    buildTimeline({ scope: 'walk', runs: [run], walks: [walk], calls: [], axis }),
  )
  return {
    timelines,
    domain: hull([timelines.before.domain, timelines.after.domain]) ?? timelines.after.domain,
  }
}
