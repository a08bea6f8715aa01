import {
  rollUp,
  vertexAt,
  type DurationMs,
  type Finding,
  type Text,
  type Work,
  type WorkStep,
} from '../../../model'
import { code, counted, duration, named, say, sentences } from '../../../present/text'
import { isWithin, parseVertexName } from '../../../syntax/address'
import { BUILT_IN_PROVIDER } from '../../../syntax/plugins'
import { totalMs, shareOf } from '../../spans'
import { finding, isWorthReporting, workingTimeOf, type Rule, type RuleContext } from '../rule'
import { lossOf } from './loss'

const MOST_BLOCKS = 3
/** A block is slow, and not merely large, where each visit takes this many times what those of the others do. */
const SLOW_FACTOR = 2.5
const USUAL_VISIT_MS = 1
/** The cost of reading a collection grows with its square, so it is worth a word while it is still small. */
const LEAST_DOMINANT_MS = 1000
const DOMINANT_SHARE = 0.35
const LEAST_STEP_MS = 5000

/** Core's own CPU time. Only a trace shows that no provider had a call open. */
export const evaluation: Rule = (context) => {
  if (context.run.detail !== 'trace') return []
  const blocks = rollUp(context.overview.account, ({ activity, block }) =>
    activity === 'core' ? block : null,
  )
  return [
    ...blocks
      .slice(0, MOST_BLOCKS)
      .flatMap(({ name, durationMs }) => (durationMs < LEAST_DOMINANT_MS ? [] : slowBlock(name, context))),
    ...STEPS.flatMap((step) => slowStep(step, context)),
  ]
}

function slowBlock(block: string, context: RuleContext): Finding[] {
  const matters = (ms: DurationMs): boolean =>
    isWorthReporting(ms, context) ||
    (ms >= LEAST_DOMINANT_MS && ms >= workingTimeOf(context) * DOMINANT_SHARE)
  const visits = Map.groupBy(
    context.workIn('core').filter(({ vertex }) => vertex),
    ({ subject }) => subject === block,
  )
  const [own, others] = [visits.get(true) ?? [], visits.get(false) ?? []]
  const instances = instancesOf(block, context)
  const eachMs = shareOf(own) / Math.max(1, instances.own)
  const usualMs = instances.others >= 10 ? shareOf(others) / instances.others : USUAL_VISIT_MS
  if (eachMs < SLOW_FACTOR * Math.max(usualMs, USUAL_VISIT_MS / 2)) return []
  const loss = lossOf(context, { subject: block, activities: ['core'], share: 1 }, matters)
  if (!loss || !showsEveryCall(loss.longest, context)) return []
  const count = instances.distinct
  return [
    finding({
      kind: 'evaluation',
      severity: 'warning',
      title: say`Evaluating ${named(block)} took ${context.time(shareOf(own))} of core's own time`,
      detail: sentences(
        count > 1
          ? say`No provider was at work: each of its ${counted(count, 'instance')} took about ${duration(eachMs)} in a walk.`
          : say`No provider was at work${walksOf(own) > 1 ? say`, and each of ${counted(walksOf(own), 'walk')} did it again` : ''}.`,
        loss.saving,
      ),
      advice: adviceFor(block, count),
      subjects: [block],
      ...loss.facts,
      costMs: Math.round(shareOf(own)),
    }),
  ]
}

/** Time in a provider that logs no RPCs, or in a call that has not returned, can pass for core's. */
function showsEveryCall({ vertex: ref }: Work, { run, walks }: RuleContext): boolean {
  const vertex = vertexAt(walks, ref)
  if (!vertex || vertex.endMs === null) return false
  if (vertex.role !== 'instance' || vertex.provider === BUILT_IN_PROVIDER)
    return vertex.role !== 'bookkeeping'
  return run.calls.some(
    ({ kind, provider, inferred }) => kind === 'rpc' && !inferred && provider === vertex.provider,
  )
}

/** Those in which it was slow. What is not known until the apply costs the plan nothing. */
function walksOf(work: Work[]): number {
  const times = [...Map.groupBy(work, ({ vertex }) => vertex?.walkId).values()].map(shareOf)
  return times.filter((ms) => ms * 10 >= Math.max(...times)).length
}

/** Visits of the block's instances and of all others, in the walks that expand them. */
function instancesOf(
  block: string,
  { walks }: RuleContext,
): { own: number; others: number; distinct: number } {
  const isInside = isWithin(block)
  const visited = walks
    .filter(({ operation }) => operation !== 'validate')
    .flatMap(({ vertices }) =>
      vertices.filter(({ role, startMs }) => (role === 'instance' || role === 'value') && startMs !== null),
    )
  const own = visited.filter(({ name }) => isInside(name))
  return {
    own: own.length,
    others: visited.length - own.length,
    distinct: new Set(own.map(({ name }) => name)).size,
  }
}

function adviceFor(block: string, count: number): Text {
  if (count > 1)
    return say`If each instance reads a whole collection, as with a splat or a ${code`for`} over another resource, index the one element or compute the collection once in a local.`
  return parseVertexName(block).kind === 'resource'
    ? say`Look for a large value, such as a file's contents, or a nested ${code`for`} in its arguments. Pass a path or a hash instead.`
    : say`Look for nested ${code`for`} expressions, or ${code`distinct`}, ${code`contains`} or ${code`setproduct`} over a long list. Use a set or a map, or compute it outside the run.`
}

const STEPS: { step: WorkStep; doing: Text; advice: Text }[] = [
  {
    step: 'configuration',
    doing: say`Loading the configuration`,
    advice: say`Every file of every module call is parsed. Call a module once with ${code`for_each`}, and keep data out of the configuration's files.`,
  },
  {
    step: 'plan',
    doing: say`Showing and saving the plan`,
    advice: say`That grows with the size of the planned values. Keep large documents out of arguments, or split the configuration.`,
  },
]

function slowStep({ step, doing, advice }: (typeof STEPS)[number], context: RuleContext): Finding[] {
  const matters = (ms: DurationMs): boolean => ms >= LEAST_STEP_MS && isWorthReporting(ms, context)
  if (!matters(totalMs(context.overview.account.filter((entry) => entry.step === step)))) return []
  const loss = lossOf(context, { subject: null, step, share: 1 }, matters)
  if (!loss) return []
  const title = say`${doing} took ${loss.took}`
  return [
    finding({ kind: 'evaluation', severity: 'warning', title, detail: loss.saving, advice, ...loss.facts }),
  ]
}
