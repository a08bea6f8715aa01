import { greatest } from 'd3-array'
import {
  isMeasurable,
  tickOf,
  vertexAt,
  type DurationMs,
  type Evidence,
  type LineNumber,
  type SpeedUp,
  type Text,
  type Work,
} from '../../../model'
import { say } from '../../../present/text'
import { workOfSubject } from '../../replay/request'
import { coveredMs, totalMs } from '../../spans'
import { isWorthReporting, overlapInWords, timeOfRun, workingTimeOf, type RuleContext } from '../rule'

const LEAST_MS = 2000
const MOST_LINES = 4

/** A part of the account that is worth a finding. */
export interface Loss {
  work: Work[]
  longest: Work
  /** "9.0 s". It is the time in which any of the work was under way. */
  took: Text
  /** Says why the account gives less than `took`, where it does. */
  overlap: Text | false
  /** What fixing it would save, as a sentence. */
  saving: Text
  /** The fields that every such finding has. */
  facts: {
    costMs: DurationMs
    savingMs: DurationMs
    lines: (LineNumber | null)[]
    evidence: Pick<Evidence, 'label' | 'view'> & Partial<Evidence>
  }
}

export const lengthOf = ({ startMs, endMs }: Work): DurationMs => endMs - startMs

/** Providers' starts cost a run the same whatever it does, so they must not make all else look small. */
function isWorthFixing(ms: DurationMs, context: RuleContext): boolean {
  const startsMs = totalMs(context.overview.account.filter(({ activity }) => activity === 'provider-start'))
  const weight = Math.min(2, workingTimeOf(context) / Math.max(1, workingTimeOf(context) - startsMs))
  return ms >= LEAST_MS && isWorthReporting(ms * weight, context)
}

/** Null where making that work faster would save too little, as when it has slack. */
export function lossOf(
  context: RuleContext,
  change: SpeedUp,
  matters = (ms: DurationMs): boolean => isWorthFixing(ms, context),
): Loss | null {
  const { run, time } = context
  const scaling = { picks: workOfSubject(change, run), factor: 1 - change.share }
  const [activity, another] = change.activities ?? []
  const work = (activity && !another ? context.workIn(activity) : context.work).filter(scaling.picks)
  const costMs = coveredMs(work)
  if (!matters(costMs) || !isMeasurable(costMs, tickOf(run))) return null
  const longest = greatest(work, lengthOf)
  if (!longest || neverEnded(longest, context)) return null
  const savingMs = Math.round(Math.min(context.savingOf({ scale: [scaling] }) ?? 0, workingTimeOf(context)))
  if (!matters(savingMs)) return null
  const { vertex, startMs, endMs } = longest
  const evidence: Loss['facts']['evidence'] = {
    ...(vertex
      ? {
          label: say`Show the longest`,
          view: 'timeline',
          walkId: vertex.walkId,
          vertexIds: [vertex.vertexId],
        }
      : { label: say`Show where the time went`, view: 'overview', range: { startMs, endMs } }),
    whatIf: { faster: [change] },
  }
  return {
    work,
    longest,
    took: time(costMs),
    overlap: overlapInWords(costMs, work, context),
    saving: say`Up to ${timeOfRun(savingMs, context)} could be saved.`,
    facts: {
      costMs,
      savingMs,
      lines: [
        longest,
        ...work.filter((each) => lengthOf(each) * 2 > lengthOf(longest)).slice(0, MOST_LINES),
      ].map(({ line }) => line),
      evidence,
    },
  }
}

/** That is a hang, and has a finding of its own. */
function neverEnded({ vertex, endMs }: Work, { run, live }: RuleContext): boolean {
  if (vertexAt(run.walks, vertex)?.status === 'running') return !live
  return !live && run.outcome === 'incomplete' && endMs === run.endMs
}

/** How many things the stretches are parts of: one that another interrupts keeps its line. */
export function timesOf(work: readonly Work[]): number {
  return new Set(work.map(({ line }) => line)).size
}
