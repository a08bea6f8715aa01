/** A binary heap of numbered events: the earliest first, and the lowest number first at one moment. */
export class EventQueue {
  private readonly events: Int32Array
  private readonly times: Float64Array
  size = 0
  /** A field, since V8 makes an object of each fraction that a call returns. */
  nextTime = Infinity

  constructor(capacity: number) {
    this.events = new Int32Array(capacity)
    this.times = new Float64Array(capacity)
  }

  add(time: number, event: number): void {
    const { events, times } = this
    let at = this.size++
    for (let parent = (at - 1) >> 1; at > 0; at = parent, parent = (at - 1) >> 1) {
      if (precedes(times[parent] as number, events[parent] as number, time, event)) break
      times[at] = times[parent] as number
      events[at] = events[parent] as number
    }
    times[at] = time
    events[at] = event
    this.nextTime = times[0] as number
  }

  take(): number {
    const { events, times } = this
    const first = events[0] as number
    const last = --this.size
    const time = times[last] as number
    const event = events[last] as number
    let at = 0
    for (let child = 1; child < last; at = child, child = at * 2 + 1) {
      const other = child + 1
      if (
        other < last &&
        precedes(
          times[other] as number,
          events[other] as number,
          times[child] as number,
          events[child] as number,
        )
      )
        child = other
      if (!precedes(times[child] as number, events[child] as number, time, event)) break
      times[at] = times[child] as number
      events[at] = events[child] as number
    }
    times[at] = time
    events[at] = event
    this.nextTime = last === 0 ? Infinity : (times[0] as number)
    return first
  }
}

function precedes(time: number, event: number, otherTime: number, otherEvent: number): boolean {
  return time < otherTime || (time === otherTime && event < otherEvent)
}
