import type { VertexOutline } from './vertex'

/** `time` is in Unix milliseconds, `order` in line numbers. */
export type ConcurrencyAxis = 'time' | 'order'

/** A step function: `running[i]` and `queued[i]` hold from `at[i]` until `at[i + 1]`. The last step has no end. */
export interface Concurrency {
  at: number[]
  running: number[]
  queued: number[]
  peakRunning: number
  peakQueued: number
}

/** The moments at which one count rises and falls. */
class Intervals {
  readonly opens: number[] = []
  readonly closes: number[] = []

  add(from: number | null, to: number | null, stillOpen: boolean): void {
    if (from === null || (to === null ? !stillOpen : to <= from)) return
    this.opens.push(from)
    if (to !== null) this.closes.push(to)
  }

  /** Gives the count at each of a rising series of moments. */
  countsAt(moments: number[]): number[] {
    const opens = Float64Array.from(this.opens).sort()
    const closes = Float64Array.from(this.closes).sort()
    let opened = 0
    let closed = 0
    return moments.map((moment) => {
      while ((opens[opened] ?? Infinity) <= moment) opened++
      while ((closes[closed] ?? Infinity) <= moment) closed++
      return opened - closed
    })
  }
}

/**
 * How many of the vertices hold a slot, and how many are ready but have none. Only a vertex's own work
 * counts, never its subgraph's, and a stretch whose end the log does not show is left out.
 */
export function concurrencyOf(vertices: readonly VertexOutline[], axis: ConcurrencyAxis): Concurrency {
  const queued = new Intervals()
  for (const { takesSlot, readyMs, readyLine, startMs, startLine, status } of vertices) {
    if (!takesSlot) continue
    if (axis === 'time') queued.add(readyMs, startMs, status === 'queued')
    else queued.add(readyLine, startLine, status === 'queued')
  }
  return stepsOf(runningOf(vertices, axis), queued)
}

/** The `peakRunning` of `concurrencyOf`, alone. */
export function mostRunning(vertices: readonly VertexOutline[], axis: ConcurrencyAxis): number {
  const running = runningOf(vertices, axis)
  return largest(running.countsAt(distinctSorted(running.opens)))
}

function runningOf(vertices: readonly VertexOutline[], axis: ConcurrencyAxis): Intervals {
  const running = new Intervals()
  for (const { takesSlot, startMs, startLine, endMs, endLine, status } of vertices) {
    if (!takesSlot) continue
    if (axis === 'time') running.add(startMs, endMs, status === 'running')
    else running.add(startLine, endLine, status === 'running')
  }
  return running
}

/** The same for stays that are queued from `from` and run from `start` to `end`, on any axis. */
export function concurrencyOfStays(
  stays: readonly { from: number; start: number; end: number }[],
): Concurrency {
  const running = new Intervals()
  const queued = new Intervals()
  for (const { from, start, end } of stays) {
    running.add(start, end, false)
    queued.add(from, start, false)
  }
  return stepsOf(running, queued)
}

function stepsOf(running: Intervals, queued: Intervals): Concurrency {
  const at = distinctSorted(running.opens.concat(running.closes, queued.opens, queued.closes))
  const counts = { running: running.countsAt(at), queued: queued.countsAt(at) }
  return { at, ...counts, peakRunning: largest(counts.running), peakQueued: largest(counts.queued) }
}

function distinctSorted(values: number[]): number[] {
  const distinct: number[] = []
  for (const value of Float64Array.from(values).sort()) if (value !== distinct.at(-1)) distinct.push(value)
  return distinct
}

function largest(counts: number[]): number {
  return counts.reduce((most, count) => Math.max(most, count), 0)
}
