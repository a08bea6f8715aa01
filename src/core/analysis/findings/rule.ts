import type { Changes } from '../replay/changes'
import { changesOf } from '../replay/request'
import { say, share } from '../../present/text'
import { shareOf } from '../spans'
import type {
  Activity,
  DurationMs,
  Evidence,
  Finding,
  Overview,
  Run,
  Text,
  Walk,
  WalkAnalysis,
  WhatIfRequest,
  Work,
} from '../../model'

export interface AnalyzedWalk extends Walk, WalkAnalysis {}

export interface RuleContext {
  run: Run
  /** The log is still growing, so what has not ended may yet end. */
  live: boolean
  /** Without shadow walks. */
  walks: AnalyzedWalk[]
  /** All that the run did, in the order of time. */
  work: Work[]
  /** The part of `work` that is of one activity. */
  workIn: (activity: Activity) => Work[]
  /** What the changes would take off the whole run, by its replay. Null where the log cannot tell. */
  savingOf: (changes: Changes) => DurationMs | null
  overview: Overview
  unattendedMs: DurationMs | null
  /** A duration in words, with no more precision than this run's clock has. */
  time: (durationMs: DurationMs) => Text
}

export type Rule = (context: RuleContext) => Finding[]

type Stated = 'kind' | 'severity' | 'title' | 'detail'
export type Draft = Pick<Finding, Stated> &
  Partial<Omit<Finding, Stated | 'evidence' | 'lines'>> & {
    lines: (number | null | undefined)[]
    evidence: Pick<Evidence, 'label' | 'view'> & Partial<Evidence>
  }

const MOST_LINES = 20
const MOST_MARKED = 2000

/** Fills in what a rule leaves out, and drops empty folds and unknown lines. The first line is the one shown. */
export function finding({ lines, folded = [], evidence, ...stated }: Draft): Finding {
  return {
    advice: null,
    costMs: null,
    savingMs: null,
    subjects: stated.vertices ?? [],
    vertices: [],
    locations: [],
    ...stated,
    lines: [...new Set(lines.filter((line) => typeof line === 'number'))].slice(0, MOST_LINES),
    folded: folded.filter(({ items }) => items.length > 0),
    evidence: {
      walkId: null,
      buildId: null,
      range: null,
      ...evidence,
      vertexIds: evidence.vertexIds?.slice(0, MOST_MARKED) ?? [],
    },
  }
}

const LEAST_COST_MS = 2000
const LEAST_SHARE = 0.1
const LEAST_OVERLAP_MS = 1000

/** Whether a loss of time deserves the reader's attention: some seconds, and a fair share of the run. */
export function isWorthReporting(costMs: DurationMs, context: RuleContext): boolean {
  return costMs >= LEAST_COST_MS && costMs >= workingTimeOf(context) * LEAST_SHARE
}

/** The run's wall time, less the time that it waited for a person. */
export function workingTimeOf({ unattendedMs }: RuleContext): DurationMs {
  return unattendedMs ?? 0
}

/** What a request would save. Give the same request as the evidence's `whatIf`, so that the saving opens there. */
export function savingFrom(request: WhatIfRequest, { run, savingOf }: RuleContext): DurationMs {
  return Math.max(0, savingOf(changesOf(request, run)) ?? 0)
}

export const shareOfRun = (ms: DurationMs, context: RuleContext): Text => share(ms, workingTimeOf(context))

/** The account shares each moment among all work in progress, so it can give less than the time that some of it covered. */
export function overlapInWords(
  coveredMs: DurationMs,
  work: readonly Work[],
  { time }: RuleContext,
): Text | false {
  const shareMs = shareOf(work)
  return (
    shareMs > 0 &&
    coveredMs - shareMs >= Math.max(LEAST_OVERLAP_MS, coveredMs * LEAST_SHARE) &&
    say`Shared with the work beside it, that is ${time(shareMs)} in “Where the time went”.`
  )
}

/** "6.0 s (49% of the run)". */
export function timeOfRun(ms: DurationMs, context: RuleContext): Text {
  return say`${context.time(ms)} (${shareOfRun(ms, context)} of the run)`
}
