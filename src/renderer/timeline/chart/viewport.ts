import {
  confine,
  lengthOf,
  padded,
  shifted,
  stretched,
  type Interval,
} from '../../../core/scene/timeline/data/interval'

interface ViewportState {
  domain: Interval
  range: Interval
  leastLength: number
  /** Null stands for the whole domain, however it grows. */
  onChange: (range: Interval | null) => void
}

/** Zooming in and out again comes back only to within rounding. */
const NEARLY_ALL = 0.9999

/** Turns gestures into ranges. It remembers its last answer, as several gestures may come before one render. */
export class Viewport {
  constructor(private state: ViewportState) {}

  get range(): Interval {
    return this.state.range
  }

  get domain(): Interval {
    return this.state.domain
  }

  update(state: ViewportState): void {
    this.state = state
  }

  show(wanted: Interval): void {
    const { domain, leastLength, onChange } = this.state
    const range = confine(wanted, domain, leastLength)
    this.state = { ...this.state, range }
    onChange(lengthOf(wanted) < lengthOf(domain) * NEARLY_ALL ? range : null)
  }

  fit(): void {
    this.show(this.domain)
  }

  /** Shows something with a margin around it. */
  frame(interval: Interval): void {
    this.show(padded(interval, 0.1))
  }

  /** A factor below 1 zooms in. */
  zoom(factor: number, anchor = (this.range.from + this.range.to) / 2): void {
    this.show(stretched(this.range, anchor, factor, this.state.leastLength))
  }

  pan(distance: number): void {
    if (lengthOf(this.range) < lengthOf(this.domain)) this.show(shifted(this.range, distance))
  }
}
