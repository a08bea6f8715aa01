import { compareRuns } from '../../analysis/compare/compare-runs'
import { InputError, lastRunWithWalk, onBoth, tellingPair } from '../../model'
import type { BeforeAfter, Comparison, ComparisonFormat, RunId, RunSummary, WalkId } from '../../model'
import type { PairedWalk } from '../../scene/timeline/data/paired'
import type { LogReader } from '../../store/log-reader'
import { redactorFor } from '../redaction/redactor-for'
import { runsOf } from '../subject'
import { refuseToOverwrite, writeWhole } from '../write-file'
import { comparisonMarkdown } from './comparison-markdown'

/** A run of an open log. Null takes the last one that has a walk. */
export type ComparedLogs = BeforeAfter<{ reader: LogReader; runId: RunId | null }>

type Redact = <Data>(data: Data) => Data

export async function compareLogs(logs: ComparedLogs, { redact }: { redact: boolean }): Promise<Comparison> {
  return (await redactionOf(logs, redact))(rawComparison(logs))
}

export async function comparisonDocument(
  logs: ComparedLogs,
  { format, redact }: { format: ComparisonFormat; redact: boolean },
): Promise<string> {
  const redacted = await redactionOf(logs, redact)
  const comparison = redacted(rawComparison(logs))
  if (format === 'markdown') return comparisonMarkdown(comparison)

  const { comparisonSvg } = await import('./comparison-svg')
  const { beforeWalkId = null, afterWalkId = null } = tellingPair(comparison) ?? {}
  if (beforeWalkId === null || afterWalkId === null || comparison.verdict.cause === 'unrelated') {
    return comparisonSvg(comparison, null)
  }
  const walkOf = (log: ComparedLogs['before'], walkId: WalkId): PairedWalk =>
    redacted({ run: chosenRun(log), walk: log.reader.walk({ walkId }) })
  return comparisonSvg(comparison, {
    before: walkOf(logs.before, beforeWalkId),
    after: walkOf(logs.after, afterWalkId),
  })
}

export function saveComparison({ before, after }: ComparedLogs, text: string, path: string): Promise<void> {
  refuseToOverwrite(path, [...before.reader.sourcePaths(), ...after.reader.sourcePaths()])
  return writeWhole(path, [text])
}

/** Addresses are matched first, and redacted after: each log numbers its secrets its own way. */
function rawComparison(logs: ComparedLogs): Comparison {
  return compareRuns(
    onBoth(logs, (log) => ({ fileName: log.reader.log().fileName, run: log.reader.run(chosenRun(log).id) })),
  )
}

/** A secret that only one log gives away is removed from both. */
async function redactionOf({ before, after }: ComparedLogs, redact: boolean): Promise<Redact> {
  const first = await redactorFor(before.reader, { redact })
  const second = await redactorFor(after.reader, { redact })
  return (data) => second.data(first.data(data))
}

function chosenRun({ reader, runId }: ComparedLogs['before']): RunSummary {
  const log = reader.log()
  const run = lastRunWithWalk(runsOf(log, runId))
  if (!run) throw new InputError(`${log.fileName} holds no run.`)
  return run
}
