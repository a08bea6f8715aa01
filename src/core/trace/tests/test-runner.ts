import type { Diagnostic, Moment, TestBlock } from '../../model'
import { detach } from '../../syntax/detach'
import type { LogRecord } from '../../read/records/record'
import type { VertexEvent } from '../messages/vertex-lines'
import type { GraphPhases } from '../runs/graph-phases'

/** A block as the runner's lines show it. No line gives its result. */
export interface LoggedBlock extends TestBlock {
  /** The last of "validate", "plan", "destroy plan" and "apply" that it began. */
  operation: string | null
  /** Terraform came to its assertions, so it had no error that was not expected. */
  evaluated: boolean
  /** TRACE lines bound it. At DEBUG only its plan and its apply are logged. */
  traced: boolean
}

const RUNNER_LINE =
  /^(executing test file|executing run block|cleaning up state for|(?:called|starting|completed) (validate|plan|apply|destroy plan|destroy) for) +(.{1,1000})/
const EVALUATION =
  /^EvalContext\.Evaluate(?:: (test assertion failed|check rule \d{1,9}))? for (?:run\.)?(\S{1,300})(.{0,200})/
const PRECEDING: Record<string, string[]> = { plan: ['validate'], apply: ['plan', 'destroy plan'] }

/** Follows `terraform test` and `tofu test` from block to block, and tells the phases whose walks they are reading. */
export class TestRunner {
  readonly blocks: LoggedBlock[] = []
  /** How many run blocks the suite has. */
  count: number | null = null
  /** From Terraform 1.12 the runner walks a graph of its own around the others, and can run blocks at once. */
  hasGraph = false
  private readonly active = new Set<LoggedBlock>()
  private readonly newest = new Map<string, LoggedBlock>()
  /** The Go types of the runner's open vertices, by their names. */
  private readonly ownVertices = new Map<string, string>()
  private file: string | null = null

  constructor(private readonly phases: GraphPhases) {}

  get isIdle(): boolean {
    return this.active.size === 0 && this.ownVertices.size === 0
  }

  readCount(message: string): void {
    const count = / with (\d{1,9}) run block/.exec(message.slice(0, 200))?.[1]
    this.count = count === undefined ? null : Number(count)
  }

  read(record: LogRecord, rest: number): void {
    const [, words, operation = null, subject = ''] = RUNNER_LINE.exec(record.message.slice(rest)) ?? []
    if (words === undefined) return
    this.phases.testBlocks = this.active
    const isNext = operation === null && (words === 'executing test file' || !this.hasGraph)
    if (isNext) for (const block of this.active) this.end(block, record)
    if (words === 'executing test file') this.file = detach(subject)
    else if (words === 'executing run block') this.begin(subject, false, record).traced = true
    else if (words === 'called destroy for' && this.hasGraph) this.begin(subject, true, record).traced = true
    else if (operation !== null && words.startsWith('starting'))
      this.startOperation(subject, operation, record)
    const block = this.newest.get(addressOf(subject))
    if (block && words === 'called validate for') block.operation ??= 'validate'
    const isOthersWalk =
      this.phases.overlaps || (operation === null && words !== 'executing run block' && this.active.size > 0)
    if (!isOthersWalk) this.phases.passWalk()
    if (
      block &&
      words.startsWith('completed') &&
      (!block.traced || (block.teardown && operation === 'apply'))
    )
      this.end(block, record)
  }

  readEvaluation({ message, atMs, line }: LogRecord): void {
    const [, trouble, name, rest = ''] = EVALUATION.exec(message) ?? []
    const block = this.newest.get(`run.${name}`)
    if (!block) return
    block.evaluated = true
    if (trouble === undefined) return
    const index = /^ assertion (\d{1,9})/.exec(rest)?.[1]
    const said =
      index === undefined
        ? { summary: 'An assertion could not be evaluated', detail: detach(`${trouble}${rest}`) }
        : { summary: `Test assertion ${Number(index) + 1} failed`, detail: '' }
    const error: Diagnostic = { atMs, line, severity: 'error', address: null, source: 'core', ...said }
    block.errors.push(error)
  }

  /** Whether the line is about the runner's own graph. Between two walks, all are. */
  readVertex({ kind, name, detail }: VertexEvent, record: LogRecord): boolean {
    if (this.phases.testBlocks === null) return false
    if (kind === 'ready' && record.message.includes('(*graph.')) {
      this.hasGraph = true
      // Its graph is built unannounced, and is no part of the last block's build.
      if (detail === 'TeardownSubgraph') this.phases.endBuild()
      this.ownVertices.set(detach(name), detail)
      return true
    }
    const goType = this.ownVertices.get(name)
    if (goType === undefined || kind === 'ready') return this.phases.walk === null
    if (kind !== 'complete' && kind !== 'complete-failed') return true
    this.ownVertices.delete(name)
    // A teardown's vertex is named after its state, and not after its block.
    const endsTeardowns = goType === 'NodeStateCleanup' && ![...this.ownVertices.values()].includes(goType)
    const address = goType === 'NodeTestRun' ? `run.${name.slice(name.lastIndexOf('.') + 1)}` : null
    for (const block of this.active)
      if (block.teardown ? endsTeardowns : block.address === address) this.end(block, record)
    return true
  }

  private startOperation(subject: string, operation: string, at: Moment): void {
    const known = this.newest.get(addressOf(subject))
    const goesOn =
      known &&
      ((known.traced && this.active.has(known) && (known.teardown || operation !== 'destroy plan')) ||
        PRECEDING[operation]?.includes(known.operation ?? ''))
    // At DEBUG, Terraform's only line of a teardown is a second apply.
    const block = goesOn
      ? known
      : this.begin(subject, operation === 'destroy plan' || operation === 'apply', at)
    Object.assign(block, { operation, status: 'running', endMs: null })
    this.active.add(block)
  }

  private begin(subject: string, teardown: boolean, { atMs, line }: Moment): LoggedBlock {
    const address = detach(addressOf(subject))
    const slash = subject.lastIndexOf('/')
    const block: LoggedBlock = {
      ...{
        file: slash < 0 ? this.file : detach(subject.slice(0, slash)),
        address,
        teardown,
        inferred: false,
      },
      ...{ startMs: atMs, endMs: null, firstLine: line, lastLine: line },
      ...{ status: 'running', errors: [], doubt: null, operation: null, evaluated: false, traced: false },
    }
    this.blocks.push(block)
    this.active.add(block)
    this.newest.set(address, block)
    return block
  }

  private end(block: LoggedBlock, { atMs, line }: Moment): void {
    Object.assign(block, { status: 'unknown', endMs: atMs, lastLine: line })
    this.active.delete(block)
    if (this.active.size === 0) this.phases.passWalk()
  }
}

/** From `NAME` or `FILE/NAME`. */
function addressOf(subject: string): string {
  return `run.${subject.slice(subject.lastIndexOf('/') + 1)}`
}
