/** A binary heap of numbered events: the earliest first, and the lowest number first at one moment. */
export class EventQueue {
  private readonly times: number[] = []
  private readonly events: number[] = []
  /** The time of the event last taken. */
  now = 0

  add(time: number, event: number): void {
    let at = this.times.length
    while (at > 0 && !this.precedes((at - 1) >> 1, time, event)) at = this.move((at - 1) >> 1, at)
    this.times[at] = time
    this.events[at] = event
  }

  take(): number | undefined {
    const first = this.events[0]
    this.now = this.times[0] ?? this.now
    const time = this.times.pop()
    const event = this.events.pop()
    if (time === undefined || event === undefined || this.times.length === 0) return first
    let at = 0
    for (let child = 1; child < this.times.length; child = at * 2 + 1) {
      if (this.precedes(child + 1, this.times[child] ?? 0, this.events[child] ?? 0)) child++
      if (!this.precedes(child, time, event)) break
      at = this.move(child, at)
    }
    this.times[at] = time
    this.events[at] = event
    return first
  }

  private precedes(at: number, time: number, event: number): boolean {
    const own = this.times[at] ?? Infinity
    return own < time || (own === time && (this.events[at] ?? 0) < event)
  }

  private move(from: number, to: number): number {
    this.times[to] = this.times[from] ?? 0
    this.events[to] = this.events[from] ?? 0
    return from
  }
}
