import { Blocks } from '../../graph/blocks'
import type { Linked } from '../../graph/downstream'
import {
  DEFAULT_PARALLELISM,
  isTimeable,
  type Dependency,
  type DurationMs,
  type Run,
  type Vertex,
  type Walk,
  type Work,
} from '../../model'
import { leastOnCores } from '../recorded'
import { referencesOf } from '../references'
import { releaserOf, scheduleOf, type Schedule } from '../walk/schedule'
import type { Changes } from './changes'
import { WalkDemands } from './demands'
import { withoutEdges } from './drop-edges'
import { Playing, type Conduct, type Demands, type Played, type PlayedTimes } from './play'

const NEARLY_BOUND = 1.01

/** It takes every edge, and every vertex's start and end. */
export function canReplay(walk: Walk, run: Run): boolean {
  const ended = walk.state === 'done' || walk.state === 'failed'
  return ended && walk.edges === 'complete' && run.detail === 'trace' && !walk.shadow && isTimeable(walk)
}

/** Plays a finished walk again, from its measured work. */
export class WalkReplay {
  readonly schedule: Schedule
  private readonly conduct: Conduct
  private readonly demands: WalkDemands
  private readonly parallelism: number
  /** About what the processor or the state takes alone. */
  private readonly leastMs: DurationMs
  /** What a recorded walk's processor time takes on all the machine's cores. Otherwise 0. */
  readonly floorMs: DurationMs
  /** By limit, with nothing else changed. */
  private readonly played = new Map<number, Played>()

  constructor(
    readonly walk: Walk,
    private readonly run: Run,
    work: readonly Work[],
  ) {
    this.schedule = scheduleOf(walk.vertices)
    this.conduct = conductOf(walk)
    this.demands = new WalkDemands(work, walk.vertices.length)
    const { processorMs, writeMs } = this.demands.measured
    const totals = [processorMs, writeMs].map((each) => each.reduce((total, ms) => total + ms, 0))
    this.leastMs = Math.max(...totals) * NEARLY_BOUND
    this.floorMs = leastOnCores(walk, run)
    this.parallelism = run.parallelism ?? DEFAULT_PARALLELISM
  }

  durationWith({ parallelism = this.parallelism, drop = [], scale = [] }: Changes): DurationMs {
    const linked = this.without(drop)
    const demands = this.demands.scaled(scale)
    if (!linked && demands === this.demands.measured)
      return this.calibrated(this.playedAt(parallelism), demands)
    return this.calibrated(this.play(linked, demands, parallelism), demands)
  }

  /** The times of each vertex, stretched to end with `durationMs`, and the edges that were played. */
  timesWith({ parallelism = this.parallelism, drop = [], scale = [] }: Changes): PlayedTimes & {
    durationMs: DurationMs
    linked: readonly Linked[]
  } {
    const linked = this.without(drop)
    const column = (): Float64Array => new Float64Array(this.walk.vertices.length)
    const times = { readyMs: column(), startMs: column(), endMs: column(), completeMs: column() }
    const demands = this.demands.scaled(scale)
    const played = this.play(linked, demands, parallelism, times)
    const durationMs = this.calibrated(played, demands)
    const stretch = durationMs / (played.durationMs || 1)
    for (const each of Object.values(times)) each.forEach((ms, id) => (each[id] = Math.round(ms * stretch)))
    return { ...times, durationMs, linked: linked ?? this.walk.vertices }
  }

  private without(drop: readonly Dependency[]): Linked[] | null {
    return drop.length === 0
      ? null
      : withoutEdges(this.walk, referencesOf(this.walk, this.run), drop, new Blocks(this.run.blocks))
  }

  private play(linked: Linked[] | null, demands: Demands, parallelism: number, times?: PlayedTimes): Played {
    const schedule = linked ? scheduleOf(linked) : this.schedule
    return new Playing(schedule, this.conduct, demands, parallelism, times).toEnd()
  }

  private playedAt(parallelism: number): Played {
    // Where nothing queued, or what is shared was never idle, no higher limit changes anything.
    for (const [limit, played] of this.played)
      if (
        limit === parallelism ||
        (limit < parallelism && (!played.anyQueued || played.durationMs <= this.leastMs))
      )
        return played
    const played = this.play(null, this.demands.measured, parallelism)
    this.played.set(parallelism, played)
    return played
  }

  /** With no change the answer must be the real time. What the replay misses of it is taken to stay. */
  private calibrated({ durationMs }: Played, demands: Demands): DurationMs {
    const realMs = this.walk.elapsedMs ?? 0
    const unchangedMs = this.playedAt(this.parallelism).durationMs
    const playedMs =
      unchangedMs > realMs ? (durationMs * realMs) / unchangedMs : durationMs + realMs - unchangedMs
    // The samples do not say whose the processor time was, so it shrinks with all the work.
    const floorMs =
      this.floorMs && (this.floorMs * workingMs(demands)) / (workingMs(this.demands.measured) || 1)
    return Math.round(Math.max(playedMs, floorMs))
  }
}

function workingMs({ computeMs, waitMs }: Demands): DurationMs {
  return computeMs.reduce((total, ms, id) => total + ms + (waitMs[id] ?? 0), 0)
}

function conductOf(walk: Walk): Conduct {
  const count = walk.vertices.length
  const takesSlot = new Uint8Array(count)
  const leadMs = new Float64Array(count)
  // A line and an id in one number sort with no comparator.
  const started = new Float64Array(count)
  for (const vertex of walk.vertices) {
    takesSlot[vertex.id] = vertex.takesSlot ? 1 : 0
    leadMs[vertex.id] = leadOf(vertex, walk)
    started[vertex.id] = (vertex.startLine ?? vertex.readyLine ?? 0) * count + vertex.id
  }
  const rank = new Int32Array(count)
  const vertexOfRank = new Int32Array(count)
  started.sort().forEach((key, at) => (rank[(vertexOfRank[at] = key % count)] = at))
  return { takesSlot, leadMs, rank, vertexOfRank }
}

function leadOf(vertex: Vertex, { vertices, startMs }: Walk): DurationMs {
  const releaser = vertices[releaserOf(vertex, vertices) ?? vertices.length]
  let releasedMs = startMs
  if (releaser)
    releasedMs = releaser.id === vertex.parentId ? (releaser.endMs ?? releaser.readyMs) : releaser.completeMs
  return vertex.readyMs === null || releasedMs === null ? 0 : Math.max(0, vertex.readyMs - releasedMs)
}
