import { isWorkStage, vertexOfStage, workStage, type Stage } from '../../graph/downstream'
import type { DurationMs, VertexId } from '../../model'
import { EventQueue } from '../event-queue'
import { countDown, type Schedule } from '../walk/schedule'

/** What each vertex has to do, by its id. It computes, then waits for others, then writes the state. */
export interface Demands {
  /** As measured: it never computes faster than it did. */
  computeMs: Float64Array
  /** Its share of the time in which anything computed. */
  processorMs: Float64Array
  waitMs: Float64Array
  /** Its share of the time in which the state was written. */
  writeMs: Float64Array
}

/** What no change alters, by vertex id. */
export interface Conduct {
  takesSlot: Uint8Array
  /** From its release until it was ready: above all, the time that its parent took to build the subgraph. */
  leadMs: Float64Array
  /** Its place in the order in which the vertices really started, which settles who asks first at one moment. */
  rank: Int32Array
  vertexOfRank: Int32Array
}

/** From the walk's start, by vertex id. */
export interface PlayedTimes {
  readyMs: Float64Array
  startMs: Float64Array
  endMs: Float64Array
  completeMs: Float64Array
}

export interface Played {
  durationMs: DurationMs
  anyQueued: boolean
}

/** Serves all its users at once, each the slower the more there are. */
class Shared {
  nextEndMs = Infinity
  private readonly ends: EventQueue
  /** How much a user that had been there all along would have been served by `atMs`. */
  private servedMs = 0
  private atMs = 0

  constructor(mostUsers: number) {
    this.ends = new EventQueue(mostUsers)
  }

  enter(nowMs: number, needsMs: DurationMs, user: number): void {
    this.advance(nowMs)
    this.ends.add(this.servedMs + needsMs, user)
    this.foresee()
  }

  leave(): number {
    this.advance(this.nextEndMs)
    const user = this.ends.take()
    this.foresee()
    return user
  }

  private foresee(): void {
    const { size, nextTime } = this.ends
    this.nextEndMs = size === 0 ? Infinity : this.atMs + Math.max(0, nextTime - this.servedMs) * size
  }

  private advance(nowMs: number): void {
    if (this.ends.size > 0) this.servedMs += (nowMs - this.atMs) / this.ends.size
    this.atMs = nowMs
  }
}

/**
 * Plays a walk once. Slots go to vertices in the order they ask. Stages beyond the vertices' own only pass on
 * the end of what they wait for. `times` is filled in, if given.
 */
export class Playing {
  private readonly count: number
  private readonly remaining: Int32Array
  /** A timer is the end of a wait, numbered by rank, or an arrival, numbered after all of those. */
  private readonly timers: EventQueue
  private readonly processor: Shared
  private readonly state: Shared
  private readonly startMs: Float64Array
  private readonly queue: VertexId[] = []
  private readonly passed: Stage[] = []
  private served = 0
  private nowMs = 0

  constructor(
    private readonly schedule: Schedule,
    private readonly conduct: Conduct,
    private readonly demands: Demands,
    private freeSlots: number,
    private readonly times?: PlayedTimes,
  ) {
    const count = (this.count = conduct.rank.length)
    this.remaining = schedule.waitCounts.slice()
    this.timers = new EventQueue(count)
    this.processor = new Shared(count)
    this.state = new Shared(count)
    this.startMs = times?.startMs ?? new Float64Array(count)
  }

  toEnd(): Played {
    const { waitCounts } = this.schedule
    for (let stage = waitCounts.indexOf(0); stage >= 0; stage = waitCounts.indexOf(0, stage + 1))
      this.release(stage)
    this.passOn()
    while (this.step());
    return { durationMs: this.nowMs, anyQueued: this.queue.length > 0 }
  }

  /** False where nothing is left to happen. */
  private step(): boolean {
    const { processor, state, timers, count } = this
    const computedMs = processor.nextEndMs
    const writtenMs = state.nextEndMs
    const nextMs = Math.min(computedMs, writtenMs, timers.nextTime)
    if (nextMs === Infinity) return false
    this.nowMs = nextMs
    if (computedMs === nextMs) this.wait(processor.leave())
    else if (writtenMs === nextMs) this.end(state.leave())
    else {
      const timer = timers.take()
      const id = this.conduct.vertexOfRank[timer % count] ?? 0
      if (timer < count) this.write(id)
      else this.arrive(id)
    }
    return true
  }

  private release(stage: Stage): void {
    const { leadMs, rank } = this.conduct
    const id = vertexOfStage(stage)
    if (!isWorkStage(stage) || id >= this.count) this.passed.push(stage)
    else this.timers.add(this.nowMs + (leadMs[id] ?? 0), this.count + (rank[id] ?? 0))
  }

  private passOn(): void {
    const { passed, times } = this
    const { followers, firstFollower } = this.schedule
    for (let stage = passed.pop(); stage !== undefined; stage = passed.pop()) {
      if (times && stage < 2 * this.count) times.completeMs[vertexOfStage(stage)] = this.nowMs
      for (let at = firstFollower[stage] ?? 0; at < (firstFollower[stage + 1] ?? 0); at++)
        if (countDown(this.remaining, followers[at] ?? 0)) this.release(followers[at] ?? 0)
    }
  }

  private arrive(id: VertexId): void {
    const { computeMs, waitMs, writeMs } = this.demands
    if (this.times) this.times.readyMs[id] = this.nowMs
    if (this.conduct.takesSlot[id] && this.freeSlots-- <= 0) this.queue.push(id)
    else if (computeMs[id] || waitMs[id] || writeMs[id]) this.start(id)
    else {
      // Most vertices take no time, and their end would be the very next event.
      this.startMs[id] = this.nowMs
      this.end(id)
    }
  }

  private start(id: VertexId): void {
    const processorMs = this.demands.processorMs[id]
    this.startMs[id] = this.nowMs
    if (processorMs) this.processor.enter(this.nowMs, processorMs, id)
    else this.wait(id)
  }

  private wait(id: VertexId): void {
    const { computeMs, waitMs } = this.demands
    const computedMs = Math.max(this.nowMs, (this.startMs[id] ?? 0) + (computeMs[id] ?? 0))
    this.timers.add(computedMs + (waitMs[id] ?? 0), this.conduct.rank[id] ?? 0)
  }

  private write(id: VertexId): void {
    const writeMs = this.demands.writeMs[id]
    if (writeMs) this.state.enter(this.nowMs, writeMs, id)
    else this.end(id)
  }

  private end(id: VertexId): void {
    if (this.times) this.times.endMs[id] = this.nowMs
    if (this.conduct.takesSlot[id] && this.freeSlots++ < 0) this.start(this.queue[this.served++] ?? 0)
    this.passed.push(workStage(id))
    this.passOn()
  }
}
