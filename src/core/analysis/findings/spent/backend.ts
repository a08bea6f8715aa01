import { sum } from 'd3-array'
import {
  ACTIVITIES,
  isOfBackend,
  vertexAt,
  type Activity,
  type Run,
  type Span,
  type Text,
} from '../../../model'
import { code, counted, duration, named, say, sentences } from '../../../present/text'
import { coveredMs, shareOf } from '../../spans'
import { isStateBound } from '../../walk/state-bound'
import { finding, timeOfRun, type Rule, type RuleContext } from '../rule'
import { backendOf, walkName } from '../words'
import { lengthOf, lossOf, timesOf, type Loss } from './loss'

const FEWEST_FOR_A_TREND = 50
const SLOW_IN_ALL = 1.5
const NEARLY_ALL = 0.9

const lossTo = (activity: Activity, context: RuleContext): Loss | null =>
  lossOf(context, { subject: null, activities: [activity], share: 1 })

const isLocal = ({ incidents }: Run): boolean => incidents.backend === 'local'

function backendName(run: Run): Text {
  const { backend } = run.incidents
  return isLocal(run)
    ? say`the local file`
    : backend === null
      ? say`the backend`
      : say`the ${named(backend)} backend`
}

/** Reads, writes and locks that are all slow have one cause, which none of their findings would show alone. */
function allOfBackend(loss: Loss, context: RuleContext): Text | null {
  const allMs = sum(ACTIVITIES.filter(isOfBackend).map((activity) => shareOf(context.workIn(activity))))
  return allMs >= loss.facts.costMs * SLOW_IN_ALL
    ? say`Reading, writing and locking together took ${timeOfRun(allMs, context)}.`
    : null
}

export const stateReads: Rule = (context) => {
  const { run, time } = context
  const loss = lossTo('state-read', context)
  if (!loss) return []
  const connectingMs = shareOf(loss.work.filter(({ step }) => step === 'connect'))
  const connects = connectingMs * 2 > loss.facts.costMs
  const reads = timesOf(
    loss.work.filter(({ step, shareMs }) => step === null && shareMs * 20 > loss.longest.shareMs),
  )
  return [
    finding({
      kind: 'state-reads',
      severity: 'warning',
      title: connects
        ? say`Connecting to ${backendName(run)} took ${time(connectingMs)}`
        : say`Reading the state from ${backendName(run)} took ${loss.took}`,
      detail: sentences(
        connects
          ? say`That is before it reads any state, while it finds and checks its credentials.`
          : reads > 1 &&
              say`It was asked ${counted(reads, 'time')}, and the longest wait was ${time(lengthOf(loss.longest))}.`,
        loss.saving,
        allOfBackend(loss, context),
      ),
      advice: connects
        ? say`Give the backend its credentials directly, so that it does not try one source after another.`
        : isLocal(run)
          ? say`The file is large or its disk is slow: keep large values out of the state, or split it.`
          : say`If the state is large, split it. If it is small, the server or the way to it is slow: run closer to it.`,
      subjects: backendOf(run),
      ...loss.facts,
    }),
  ]
}

export const stateWrites: Rule = (context) => {
  const { run, walks, time } = context
  const loss = lossTo('state-write', context)
  if (!loss) return []
  const writes = run.incidents.stateWrites
  const serial =
    isLocal(run) || run.incidents.backend === null
      ? walks.findLast((walk) => isStateBound(walk, run))
      : undefined
  const holder = vertexAt(walks, loss.longest.vertex)
  return [
    finding({
      kind: 'state-writes',
      severity: 'warning',
      title: say`Writing ${counted(writes.length, 'state snapshot')} to ${backendName(run)} took ${loss.took}`,
      detail: sentences(
        serial
          ? say`The whole state is written after each resource, one write at a time, so the ${walkName(serial)} is serial and more slots would not help.`
          : holder &&
              say`A write of ${time(lengthOf(loss.longest))} held up ${named(holder.name)} in its slot.`,
        trendOf(writes),
        loss.overlap,
        loss.saving,
        allOfBackend(loss, context),
      ),
      advice:
        isLocal(run) || serial
          ? say`Keep large values out of the state or split it: the cost is its size times the number of changes. A remote backend saves only at intervals.`
          : sentences(
              say`Make the state smaller, or run closer to where it is stored.`,
              holder &&
                say`${code`TF_STATE_PERSIST_INTERVAL`} makes writes during the walk rarer, at the risk of losing more in a crash.`,
            ),
      subjects: backendOf(run),
      ...loss.facts,
    }),
  ]
}

function trendOf(writes: Span[]): Text | null {
  if (writes.length < FEWEST_FOR_A_TREND) return null
  const tenth = Math.floor(writes.length / 10)
  const earlyMs = coveredMs(writes.slice(0, tenth)) / tenth
  const lateMs = coveredMs(writes.slice(-tenth)) / tenth
  if (lateMs < earlyMs * 2) return null
  return say`As the state grew, a write went from ${duration(earlyMs)} to ${duration(lateMs)}.`
}

/** A lock that was granted in the end. */
export const locking: Rule = (context) => {
  const { run, time } = context
  const loss =
    run.incidents.locks.every(({ result }) => result === 'acquired') && lossTo('state-lock', context)
  if (!loss) return []
  const releasingMs = shareOf(loss.work.filter(({ step }) => step === 'unlock'))
  const isSlowToRelease = releasingMs * 5 > loss.facts.costMs
  const isAllRelease = releasingMs > loss.facts.costMs * NEARLY_ALL
  // Only with this flag does a run wait for another. Otherwise it fails at once.
  const mayHaveQueued =
    !isSlowToRelease && (run.args.length === 0 || run.args.some((arg) => /^--?lock-timeout/.test(arg)))
  return [
    finding({
      kind: 'lock',
      severity: 'warning',
      title: isAllRelease
        ? say`Releasing the state lock in ${backendName(run)} took ${time(releasingMs)}`
        : say`Locking the state in ${backendName(run)} took ${loss.took}`,
      detail: sentences(
        isSlowToRelease && !isAllRelease && say`Of that, ${time(releasingMs)} went to releasing the lock.`,
        mayHaveQueued
          ? say`Another run may have held it: the log does not say.`
          : say`That points to a slow backend, and not to another run.`,
        loss.saving,
        allOfBackend(loss, context),
      ),
      advice: sentences(
        mayHaveQueued
          ? say`See which other runs use this state at that time.`
          : say`Look at the service that holds the locks, and the way to it.`,
        run.command === 'plan' && say`A plan that will not be applied can use ${code`-lock=false`}.`,
      ),
      subjects: backendOf(run),
      ...loss.facts,
    }),
  ]
}
