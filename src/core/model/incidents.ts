import type { Moment, Span } from './units'

export interface StackFrame {
  func: string
  /** "file.go:123". */
  location: string | null
}

/** A panic, a fatal signal, or the stacks that SIGQUIT asks for. */
export interface Crash extends Span {
  kind: 'panic' | 'signal' | 'sigquit'
  /** The plugin's binary; null for core. */
  plugin: string | null
  message: string
  /** Of the goroutine that crashed, innermost first. */
  frames: StackFrame[]
}

export interface LockAttempt extends Span {
  result: 'acquired' | 'refused' | 'waiting'
  /** The fields of "Lock Info": ID, Who, Operation, Created and so on. */
  holder: Record<string, string> | null
}

export interface StateConflict extends Moment {
  kind: 'lineage' | 'serial' | 'checksum'
  message: string
}

/** A stretch in which the run logged nothing but waiting lines. `firstLine` is the line before it. */
export interface Silence extends Span {
  lineBefore: string
}

/** One warning, however often it was logged. */
export interface RepeatedWarning extends Moment {
  message: string
  count: number
}

/** What a run's log shows outside its graphs and provider calls. */
export interface Incidents {
  crashes: Crash[]
  interrupt: Moment | null
  locks: LockAttempt[]
  /** One for each state snapshot written. */
  stateWrites: Span[]
  stateConflicts: StateConflict[]
  /** Where a person may have been asked to approve the plan. */
  approval: Span | null
  /** The longest few, longest first. */
  silences: Silence[]
  warnings: RepeatedWarning[]
}
