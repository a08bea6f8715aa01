import type { Action, Build, BuildId, Moment, TransformStep } from '../../model'
import { detach } from '../../syntax/detach'
import type { LogRecord } from '../../read/records/record'
import type { LogContext } from '../log-context'
import { referenceName } from '../../syntax/address'
import { addressEnd } from '../../syntax/address-forms'
import { typeName } from '../messages/go-text'
import { momentOf, spanBetween } from '../moments'
import { actionNamed } from '../messages/actions'
import { countVertices, type Dump, readDump } from './parse-dump'
import { References } from './references'

export interface TransformLine {
  /** `after` is the only kind up to 0.11. `final` ends a build from 1.13. */
  kind: 'executing' | 'changed' | 'unchanged' | 'after' | 'final' | 'invalid'
  transformer: string
  nested: boolean
}

const TRANSFORM =
  /^(\(graphTransformerMulti\) )?(Executing graph transform|Completed graph transform|Graph after step)(?: ([\w.*]{1,100}))?/
const MOST_COMPARED_LINES = 60_000
const FOUND_CHANGE = /^DiffTransformer: found (\w{1,30}) change for /
/** Up to 0.12 these build a graph of their own, with the same messages. Each has that graph's first logged step. */
const SCRATCH_BUILDERS = new Map([
  ['DestroyEdgeTransformer', 'ProviderConfigTransformer'],
  ['CBDEdgeTransformer', 'FlatConfigTransformer'],
])

export function parseTransformLine(message: string): TransformLine | null {
  if (message.startsWith('Graph validation failed'))
    return { kind: 'invalid', transformer: '', nested: false }
  const [opening, multi, verb, goType] = TRANSFORM.exec(message) ?? []
  if (opening === undefined) return null
  const nested = multi !== undefined
  if (goType === undefined) return message.endsWith(':') ? { kind: 'final', transformer: '', nested } : null
  const transformer = typeName(goType)
  if (verb === 'Executing graph transform') return { kind: 'executing', transformer, nested }
  if (verb === 'Graph after step') return { kind: 'after', transformer, nested }
  return { kind: message.endsWith('(no changes)') ? 'unchanged' : 'changed', transformer, nested }
}

/** Reads the building of one top-level graph. */
export class BuildReader {
  /** Null while the log shows none of its steps. */
  id: BuildId | null = null
  state: Build['state'] = 'unwalked'
  /** By address. */
  readonly plannedActions = new Map<string, Action>()
  readonly references = new References()
  private readonly blockReferences = new References(referenceName)
  private readonly steps: TransformStep[] = []
  private readonly first: Moment
  private last: Moment
  private outerStep: TransformStep | null = null
  private logsCompletions = false
  private dumpRecord: LogRecord | null = null
  private parsed: Dump | null = null

  constructor(
    private readonly context: LogContext,
    start: Moment,
    public operation: string | null,
    /** A line says that it started. Otherwise it may be a subgraph's build, in a log with no head. */
    readonly announced: boolean,
  ) {
    this.first = this.last = momentOf(start)
  }

  /** The last dump, parsed on first use. */
  get dump(): Dump | null {
    if (this.dumpRecord) this.parsed = this.parse(this.dumpRecord)
    this.dumpRecord = null
    return this.parsed
  }

  /** For a build whose last dump may not be in the log. */
  forgetDump(): void {
    this.dumpRecord = this.parsed = null
  }

  ran(transformer: RegExp): boolean {
    return this.steps.some((step) => transformer.test(step.transformer))
  }

  read(line: TransformLine, record: LogRecord): void {
    this.id ??= this.context.nextId('build')
    const previous = this.last
    this.last = { atMs: record.atMs, line: record.lastLine }
    if (line.kind === 'invalid') {
      this.state = 'failed'
      this.last.line = record.line
      // This dump has no types, so an earlier one of the same graph is better.
      if (!this.dumpRecord && !this.parsed) this.dumpRecord = record
    } else if (this.isOfTemporaryGraph(line)) return
    else if (line.kind === 'executing') this.beginStep(line, record)
    else if (line.kind === 'after')
      this.endStep(this.beginStep(line, this.dropScratchSteps(line) ?? previous), null, record)
    else this.readCompletion(line, record)
  }

  readReferences(message: string): void {
    if (this.id === null) this.references.read(message)
    else if (this.state !== 'check') this.blockReferences.read(message)
  }

  readPlannedChange(message: string): void {
    if (this.state === 'check') return
    const [opening, word = ''] = FOUND_CHANGE.exec(message) ?? []
    const action = actionNamed(word)
    if (opening === undefined || action === null) return
    const end = addressEnd(message, opening.length)
    if (end === message.length) this.plannedActions.set(detach(message.slice(opening.length)), action)
  }

  snapshot(): Build | null {
    if (this.id === null) return null
    return {
      id: this.id,
      ...spanBetween(this.first, this.last),
      operation: this.operation,
      state: this.state,
      steps: this.steps.map((step) => ({ ...step })),
      graph: this.dump?.graph ?? null,
      references: { nodes: this.blockReferences.graph.nodes.map((node) => ({ ...node })) },
    }
  }

  /** An apply graph that was built as a check is built again to be walked, and is parsed only once. */
  private parse(record: LogRecord): Dump {
    const { context } = this
    const { checkedDump: checked } = context
    const lineCount = record.lastLine - record.line
    if (lineCount > context.mostVertices) context.checkVertexCount(countVertices(context.partsOfBody(record)))
    if (lineCount > MOST_COMPARED_LINES) return readDump(context.partsOfBody(record))
    const lines = ([] as string[]).concat(...context.partsOfBody(record))
    const isSame =
      checked?.lines.length === lines.length && lines.every((line, at) => line === checked.lines[at])
    const dump = isSame ? { ...checked.dump, graph: { ...checked.dump.graph } } : readDump([lines])
    context.checkedDump = this.state === 'check' ? { lines, dump } : null
    return dump
  }

  /** Up to 0.11 a step is logged only when it ends, so after its scratch graph's steps. Gives their start. */
  private dropScratchSteps({ transformer }: TransformLine): Moment | null {
    const opener = SCRATCH_BUILDERS.get(transformer)
    if (opener === undefined) return null
    // The real graph's provider steps are closed by the step that holds them.
    const from = this.steps.findLastIndex((step) =>
      [opener, 'graphTransformerMulti'].includes(step.transformer),
    )
    const first = this.steps[from]
    if (first?.transformer !== opener) return null
    this.steps.length = from
    return { atMs: first.startMs, line: first.firstLine }
  }

  private isOfTemporaryGraph({ transformer }: TransformLine): boolean {
    const outer = this.outerStep
    if (!this.logsCompletions || outer?.changed !== null) return false
    return SCRATCH_BUILDERS.has(outer.transformer) && transformer !== outer.transformer
  }

  private beginStep({ transformer, nested }: TransformLine, at: Moment): TransformStep {
    // From 1.13 a step ends only by the start of the next.
    if (!nested && this.outerStep?.endMs === null) {
      this.outerStep.endMs = at.atMs
      this.outerStep.lastLine = Math.max(at.line - 1, this.outerStep.firstLine)
    }
    const step = { ...spanBetween(at, at), endMs: null, transformer, nested, changed: null, dump: null }
    this.steps.push(step)
    if (!nested) this.outerStep = step
    return step
  }

  private readCompletion(line: TransformLine, record: LogRecord): void {
    const begun = line.nested ? this.steps.at(-1) : this.outerStep
    if (line.kind === 'final') {
      if (begun) this.endStep(begun, null, record)
      else this.dumpRecord = record
      return
    }
    this.logsCompletions ||= !line.nested
    const step = begun?.transformer === line.transformer ? begun : this.beginStep(line, record)
    this.endStep(step, line.kind === 'changed', record)
  }

  private endStep(step: TransformStep, changed: boolean | null, record: LogRecord): void {
    step.endMs = record.atMs
    step.lastLine = record.lastLine
    step.changed = changed
    if (changed === false) return
    step.dump = { firstLine: record.line, lastLine: record.lastLine }
    if (!step.nested) this.dumpRecord = record
  }
}
