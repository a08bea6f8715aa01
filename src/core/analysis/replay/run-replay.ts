import { sum } from 'd3-array'
import { durationOf, type DurationMs, type Run, type Walk, type WalkId, type Work } from '../../model'
import { byStart, coveredMs } from '../spans'
import { factorOf, type Changes, type Scaling } from './changes'
import { canReplay, WalkReplay } from './walk-replay'

/** A run is its walks, each played again, and the work between them, which only gets shorter where it stands. */
export class RunReplay {
  private readonly replays = new Map<WalkId, WalkReplay>()
  /** The work of no walk that can be played. */
  private readonly inPlace: Work[]

  constructor(
    private readonly run: Run,
    private readonly work: readonly Work[],
  ) {
    const byWalk = Map.groupBy(work, ({ vertex }) => vertex?.walkId)
    for (const walk of run.walks)
      if (canReplay(walk, run))
        this.replays.set(walk.id, new WalkReplay(walk, run, byWalk.get(walk.id) ?? []))
    this.inPlace = [...byWalk].flatMap(([id, own]) => (this.replays.has(id ?? 0) ? [] : own)).sort(byStart)
  }

  get walks(): WalkReplay[] {
    return [...this.replays.values()]
  }

  of({ id }: Walk): WalkReplay | null {
    return this.replays.get(id) ?? null
  }

  /** Negative where the run would take longer. Null with no clock, or no graph where the changes need one. */
  savingOf(changes: Changes): DurationMs | null {
    const { parallelism, drop = [], scale = [] } = changes
    const needsGraph = parallelism !== undefined || drop.length > 0
    if (durationOf(this.run) === null || (needsGraph && this.replays.size === 0)) return null
    const inWalks = this.walks.map((replay) => (replay.walk.elapsedMs ?? 0) - replay.durationWith(changes))
    return sum(inWalks) + this.savingInPlace(scale)
  }

  /** Outside the replayed walks. Without a graph, a moment shrinks only as far as all the work in progress does. */
  savingInPlace(scale: readonly Scaling[], untilMs = Infinity): DurationMs {
    if (scale.length === 0) return 0
    const factorFor = (each: Work): number =>
      each.vertex && this.replays.has(each.vertex.walkId) ? 1 : factorOf(each, scale)
    const changed = this.inPlace.filter((each) => each.endMs <= untilMs && factorOf(each, scale) !== 1)
    if (changed.length === 0) return 0
    const near = overlapping(this.work, changed)
    const factors = near.map(factorFor)
    let [savedMs, lower] = [coveredMs(near), 0]
    for (const level of [...new Set(factors)].sort((a, b) => a - b)) {
      savedMs -= (level - lower) * coveredMs(near.filter((_, at) => (factors[at] ?? 0) >= level))
      lower = level
    }
    return Math.round(savedMs)
  }
}

/** Those of `all` that share a moment with any of `some`. Both are in the order of their starts. */
function overlapping(all: readonly Work[], some: readonly Work[]): Work[] {
  let next = 0
  return all.filter(({ startMs, endMs }) => {
    while ((some[next]?.endMs ?? Infinity) <= startMs) next++
    return (some[next]?.startMs ?? Infinity) < endMs
  })
}
