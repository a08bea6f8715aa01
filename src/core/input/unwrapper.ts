import type { Cleaner } from './clean'
import { findLandmark } from './landmarks'
import type { Line } from './line'
import { commonLayers, explain, type Explanation } from './wrappers/explain'
import { type Layer, type WrappedSpan, WrapperStack } from './wrappers/stack'

/** This many landmarks in a row, all behind a like prefix, prove a wrapper. One alone is a torn line. */
const CONVINCING_SAMPLES = 3
const WANTED_SAMPLES = 6
const MOST_HELD_LINES = 5000
const MOST_HELD_BYTES = 8 * 1024 * 1024
const MOST_SPANS = 500
/** How far into a file to look for a wrapper that looks like a log line itself. */
const MIMIC_SEARCH_LINES = 2000
const FIRST_LINE_OF_RUN = /^.{20,400}\[INFO\] +(?:Terraform|OpenTofu) version: /
/** Inside a log, these quote a field's value or a diagnostic, which may hold another program's log. */
const QUOTING_MARGIN = /^\s*[|│]?\s*$/

/** Finds the wrappers around a log's lines and takes them off. It holds lines back until it is sure. */
export class Unwrapper {
  readonly spans: WrappedSpan[] = []
  private stack: WrapperStack
  private held: Line[] = []
  private samples: Explanation[] = []
  private adoptedSamples: Explanation[] = []
  private mimicsLog = false
  /** A landmark has been read, so what came before it is known to be no part of a wrapped log. */
  private settled = false
  private lineCount = 0

  constructor(
    private readonly cleaner: Cleaner,
    private readonly onLine: (line: Line) => void,
  ) {
    this.stack = new WrapperStack({ firstLine: 0, layers: [], mimicsLog: false }, cleaner)
  }

  push(line: Line): void {
    const inner = this.stack.unwrap(line)
    const searchesMimic = ++this.lineCount < MIMIC_SEARCH_LINES || this.mimicsLog
    if (inner.stamped) {
      if (!(searchesMimic && inner === line && this.sampleMimic(line))) this.accept(line, inner)
      return
    }
    const landmarkAt = findLandmark(inner.text)
    if (landmarkAt === 0) return this.accept(line, inner)
    const suspect = landmarkAt > 0 ? this.isWrapperLike(inner.text, landmarkAt) : mayQuote(inner.text)
    const explanation = suspect && this.spans.length < MOST_SPANS ? explain(line, this.cleaner) : null
    if (explanation?.length) this.sample(line, explanation)
    else if (this.settled && this.held.length === 0) this.onLine(inner)
    else this.hold(line)
  }

  /** Hands over the held lines where more samples would only confirm their wrapper. */
  flush(): void {
    if (this.samples.length >= CONVINCING_SAMPLES) this.decide(false)
  }

  end(): void {
    this.decide(true)
  }

  private isWrapperLike(text: string, landmarkAt: number): boolean {
    return !this.settled || !QUOTING_MARGIN.test(text.slice(0, landmarkAt))
  }

  /** The wrappers in force bring this line's landmark to its start. */
  private accept(line: Line, inner: Line): void {
    if (this.held.length > 0) {
      const { stack } = this
      this.decide(false)
      if (this.stack !== stack) inner = this.stack.unwrap(line)
    }
    this.settled = true
    if (inner === line && this.harmsBareLines()) this.adopt([], line)
    this.onLine(inner)
  }

  /** Most wrappers leave a line that lacks them alone, and can stay in force. */
  private harmsBareLines(): boolean {
    const { layers } = this.stack.span
    if (layers.length === 0) return false
    return (
      this.stack.framesLog ||
      layers.some((layer) => typeof layer !== 'string' && !layer.pattern.includes('\\d'))
    )
  }

  private sampleMimic(line: Line): boolean {
    if (!this.mimicsLog && !FIRST_LINE_OF_RUN.test(line.text.slice(20, 600))) return false
    const explanation = explain(line, this.cleaner, 20)
    if (!explanation) return false
    this.mimicsLog = true
    this.sample(line, explanation)
    return true
  }

  private sample(line: Line, explanation: Explanation): void {
    if (this.samples.length > 0 && !commonLayers([...this.samples, explanation])) {
      this.decide(false)
      return this.push(line)
    }
    this.samples.push(explanation)
    this.hold(line)
    if (this.samples.length >= WANTED_SAMPLES) this.decide(false)
  }

  private hold(line: Line): void {
    this.held.push(line)
    const bytes = line.endByte - (this.held[0]?.startByte ?? 0)
    if (this.held.length >= MOST_HELD_LINES || bytes >= MOST_HELD_BYTES) this.decide(true)
  }

  /** `starved`: no more samples will come, so a few must do for a file that has shown no bare landmark. */
  private decide(starved: boolean): void {
    const { held, samples } = this
    const known = samples.every((steps) => steps.every((step) => typeof step === 'string'))
    const convinced = samples.length >= CONVINCING_SAMPLES || (!this.settled && (starved || known))
    if (held[0] && samples.length > 0 && convinced) this.adoptSamples(held[0])
    this.held = []
    this.samples = []
    this.mimicsLog = false
    for (const line of held) this.onLine(this.stack.unwrap(line))
  }

  private adoptSamples(first: Line): void {
    const { samples } = this
    // Where the last pattern proved too narrow, widen it instead of swapping one narrow pattern for another.
    const together = [...this.adoptedSamples.slice(-4 * WANTED_SAMPLES), ...samples]
    const widened = commonLayers(together)
    const layers = widened ?? commonLayers(samples)
    if (!layers) return
    this.adoptedSamples = widened ? together : samples
    this.settled = true
    this.adopt(layers, first)
  }

  private adopt(layers: Layer[], first: Line): void {
    const span = { firstLine: first.number, layers, mimicsLog: this.mimicsLog }
    this.spans.push(span)
    this.stack = new WrapperStack(span, this.cleaner)
  }
}

/** Escapes can hide the landmark of a quoted line. */
function mayQuote(text: string): boolean {
  return text.includes('\\') && (text.includes('{"') || text.includes('="'))
}
