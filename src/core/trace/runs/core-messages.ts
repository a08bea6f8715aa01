import { parseVertexName } from '../../syntax/address'
import type { LogRecord } from '../../read/records/record'
import { unfolded } from '../../read/scan/repeats'
import { parseTransformLine } from '../graphs/build-reader'
import { parseEvalLine } from '../messages/eval-lines'
import { parseDagLine, type VertexEvent } from '../messages/vertex-lines'
import { STARTING_APPLY, type WorkLine } from '../messages/work-lines'
import { operationNamed } from '../walks/walk-reader'
import { hasQuirk } from '../../syntax/dialects'
import type { Handler } from '../router'
import type { RunDraft } from './run-draft'

// The handlers of `routes.ts` that decide which build or walk a message belongs to.

export function vertexEvents(parse: (message: string) => VertexEvent | null): Handler<RunDraft> {
  return (run, record) => {
    const event = parse(record.message)
    if (!event) return false
    if (isLeaked(run, event, record) || run.tests.readVertex(event, record)) return true
    if (!run.phases.walk && event.kind !== 'error') run.hasStrayLines = true
    if (run.invocation.tool === null && event.kind === 'ready' && !event.pathed)
      run.invocation.tool = record.message.includes('tofu.', record.message.lastIndexOf('('))
        ? 'opentofu'
        : 'terraform'
    const walk = run.phases.walkFor(record)
    if (!isLeaked(run, event, record)) walk.readVertex(event, record)
    return true
  }
}

const readDagLine = vertexEvents(parseDagLine)

export function dagEvent(run: RunDraft, record: LogRecord, rest: number): unknown {
  const { repeats } = record
  if (!repeats) return readDagLine(run, record, rest)
  let isRead = false
  for (let at = 0; at < repeats.numbers.length; at++) {
    const unknown = run.phases.walk?.repeatedWaits.read(repeats, at, record) ?? at
    isRead ||= unknown > at
    at = unknown
    if (at < repeats.numbers.length && readDagLine(run, unfolded(record, repeats, at), rest)) isRead = true
  }
  return isRead
}

/** A skip is true whatever lines are missing around it. */
function isLeaked({ phases }: RunDraft, { kind, detail }: VertexEvent, { level }: LogRecord): boolean {
  if (!phases.leaksTrace || level !== 'TRACE' || kind === 'skipped') return false
  if (kind === 'enter-tree') phases.walk?.nameOperation(detail)
  return true
}

export function evalStep({ phases }: RunDraft, record: LogRecord): boolean {
  const line = parseEvalLine(record.message)
  if (!line) return false
  const walk = line.ending ? phases.walkFor(record) : phases.walk
  walk?.readEval(line, record)
  return true
}

export function transform({ phases }: RunDraft, record: LogRecord): boolean {
  // From 0.12 a subgraph's build tells nothing that its vertices' own lines do not.
  if (phases.walk?.logsTypes && !phases.walk.inferred) return true
  const line = parseTransformLine(record.message)
  if (line && (!phases.leaksTrace || line.kind === 'invalid')) phases.readTransform(line, record)
  return line !== null
}

export function announceBuild({ phases }: RunDraft, record: LogRecord, rest: number): void {
  phases.announceBuild(record, operationNamed(record.message.slice(rest)))
}

export function announceBuildAndWalk({ phases }: RunDraft, record: LogRecord, rest: number): void {
  phases.announceBuild(record, operationNamed(record.message.slice(rest, rest + 20).replace("'", '')))
}

export function announceInitBuild({ phases }: RunDraft, record: LogRecord): void {
  // Each module's subgraph is announced in the same words.
  if (!phases.walk?.openCount) phases.announceBuild(record, 'init')
}

export function references({ phases: { build } }: RunDraft, { message }: LogRecord): void {
  build?.readReferences(message)
}

export function leaveWalk({ phases }: RunDraft): void {
  // Up to 0.11 a provider's questions are asked from within the input walk.
  if (phases.walk?.operation !== 'input') phases.passWalk()
}

export function announcePhase({ phases }: RunDraft, { message }: LogRecord, rest: number): void {
  phases.passWalk()
  phases.announcedOperation = operationNamed(message.slice(rest))
}

export function beginWalk(run: RunDraft, record: LogRecord, rest: number, kind: 'logged' | 'shadow'): void {
  const { walk, testBlocks } = run.phases
  if (!testBlocks && walk?.showsEnds && walk.openCount > 0) run.hasStrayLines = true
  run.phases.beginWalk(record, operationNamed(record.message.slice(rest)), kind)
}

export function workLines(parse: (message: string) => WorkLine | null): Handler<RunDraft> {
  return (run, record) => {
    const { message, level } = record
    const work = parse(message)
    if (!work) return false
    const { walk, build } = run.phases
    if (work.action === 'no-op' && run.moves.includes(work.address)) work.action = 'move'
    // At DEBUG the next line says the same, and also which half of a replacement it is.
    if (work.form === STARTING_APPLY && run.detail === 'debug') return true
    // A whole trace announces each of its walks.
    if (!walk && level === 'TRACE' && (run.hasVersionLine || (build?.id ?? null) !== null)) return true
    if (!walk && parseVertexName(work.address).kind !== 'resource') return false
    if (level === 'TRACE' && run.phases.leaksTrace) return true
    const isOfNoVertex =
      walk?.hasAllVertices && level === 'DEBUG' && work.form.step === 'apply' && !walk.isAtWork(work)
    if (isOfNoVertex && hasQuirk(run.invocation, 'leakyLevelFilter')) run.phases.noteLeak()
    run.phases.walkFor(record).readWork(work, record, run.detail === 'trace' && !run.phases.leaksTrace)
    return true
  }
}
