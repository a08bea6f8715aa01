import { counted, notice, say } from '../present/text'
import { notALog } from '../read/bytes/sniff'
import type { Run, UnitStack } from '../model'
import type { LogRecord } from '../read/records/record'
import type { ColumnSink } from '../read/line-index/line-writer'
import { scanHere, type Scanned, type Scanner, type ScanOptions, type ScanOutput } from '../read/scan/scanner'
import { ROUTER } from './routes'
import type { ReadAgain } from '../read/scan/shelved-lines'
import { LogContext } from './log-context'
import { assembleRun } from './runs/assemble-run'
import type { RunDraft } from './runs/run-draft'
import { RunSplitter } from './runs/run-splitter'
import { Attachment } from './terminal/attachment'

export interface LogParserOptions {
  /** Names the log in errors. */
  name?: string
  /** Takes the columns of the line index. */
  index?: ColumnSink
  /** For a scanner on another thread. */
  startScanner?: (options: ScanOptions, output: ScanOutput) => Scanner
  /** With it, large graph dumps stay in the file until one is needed. */
  readAgain?: ReadAgain
  /** Keeps every run until `end`, since the attached output may be of any of them. */
  expectsAttachment?: boolean
  /** In one walk. */
  mostVertices?: number
}

/** Turns the bytes of a log into runs, in one pass. The result does not depend on where the bytes are cut. */
export class LogParser {
  private readonly scanner: Scanner
  private readonly context: LogContext
  private readonly splitters = new Map<string | null, RunSplitter>()
  private readonly awaitingAttachment: RunDraft[] = []
  private readonly finished: Run[] = []
  private lastSplitter: RunSplitter | null = null
  private attachment: Attachment | null = null
  private scannedWhole: Scanned | null = null

  constructor(private readonly options: LogParserOptions = {}) {
    const { name, index, mostVertices, readAgain, startScanner = scanHere } = options
    this.context = new LogContext(mostVertices, readAgain)
    this.scanner = startScanner(
      { name, wants: ROUTER.wants, canReadAgain: readAgain !== undefined },
      { read: this.read, put: (...column) => index?.put(...column) },
    )
  }

  get lineCount(): number {
    return this.scanner.lineCount
  }

  /** Null unless Terragrunt wrote the log. */
  get unitStack(): UnitStack | null {
    return this.context.units.stack
  }

  /** Of the walks that are still being read. A snapshot's cost grows with it. */
  get openVertexCount(): number {
    const walks = [...this.splitters.values()].map(({ current }) => current.phases.walk)
    return walks.reduce((count, walk) => count + (walk?.vertexCount ?? 0), 0)
  }

  /** Brings the line index up to date. The notices say what was unwrapped, cut, guessed or not understood. */
  saveIndex(): Scanned {
    const scanned = this.scannedWhole ?? this.scanner.saveIndex()
    const unknown = [...this.splitters.values()].reduce((sum, splitter) => sum + splitter.unknownLines, 0)
    const notices = [...scanned.notices, ...this.context.notices]
    if (unknown > 0)
      notices.push(
        notice('not-understood', say`Not understood, and shown only as text: ${counted(unknown, 'line')}.`),
      )
    return { ...scanned, notices }
  }

  /** Takes any slice of UTF-8. */
  push(bytes: Uint8Array): void {
    this.scanner.push(bytes)
  }

  /** Reads all that a scanner on another thread is ahead by. */
  catchUp(): void {
    this.scanner.catchUp?.()
  }

  /** The file has gone quiet, so the record that it ends with is whole. */
  flush(): void {
    this.scanner.flush()
  }

  /** Ends the log. What is pushed from now on is the same run's terminal output. */
  attach(fileName: string): void {
    this.endLog()
    this.attachment = new Attachment(fileName)
    this.scanner.attach(fileName)
  }

  /** Throws InputError where the input is no log, or the attached file is from another run. */
  end(): void {
    if (this.attachment) this.scanner.endFile()
    else this.endLog()
    this.scannedWhole = this.scanner.saveIndex()
    // The analysis is to come, and needs the memory.
    this.scanner.close?.()
    const drafts = this.awaitingAttachment.splice(0).sort((a, b) => (a.id ?? 0) - (b.id ?? 0))
    if (this.attachment) this.context.notices.add(this.attachment.addTo(drafts))
    for (const draft of drafts) this.complete(draft)
  }

  /** Gives each run once, when no later line can change it, and forgets it. */
  takeFinishedRuns(): Run[] {
    return this.finished.splice(0).sort((a, b) => a.id - b.id)
  }

  /** The runs that have not been taken, as they stand. Reading goes on as if it had not been called. */
  snapshot(): Run[] {
    const open = [...this.splitters.values()].flatMap(({ previous, current }) =>
      previous ? [previous, current] : [current],
    )
    const live = [...this.awaitingAttachment, ...open].flatMap((draft) =>
      draft.id === null ? [] : assembleRun(draft, draft.id, false),
    )
    // Such a failure gets its number when the log ends, and until then the next that is free.
    const failures = [...this.splitters.values()]
      .flatMap(({ failure }) => failure.draft ?? [])
      .map((draft, at) => assembleRun(draft, this.context.runCount + at + 1, false))
    return [...this.finished, ...live, ...failures].sort((a, b) => a.id - b.id)
  }

  private readonly read = (record: LogRecord): void => {
    if (this.attachment) return this.attachment.read(record)
    if (record.unit !== this.lastSplitter?.unit) this.lastSplitter = this.splitterOf(record.unit)
    this.lastSplitter.read(record)
  }

  private splitterOf(unit: string | null): RunSplitter {
    const splitter =
      this.splitters.get(unit) ?? new RunSplitter(this.context, unit, (draft) => this.finish(draft))
    this.splitters.set(unit, splitter)
    return splitter
  }

  private endLog(): void {
    this.scanner.endFile()
    const doubtful = [...this.splitters.values()].flatMap((splitter) => splitter.end() ?? [])
    // A few lines may show no run, and still be worth reading.
    const fragment =
      doubtful.find(({ output }) => output.hasErrors) ??
      (this.context.runCount === 0 &&
        (doubtful.find(({ output }) => output.milestones.has('initialized')) ??
          doubtful.find((draft) => draft.isFragment)))
    if (fragment === false) return
    if (!fragment) throw notALog(this.options.name ?? 'The input')
    fragment.establish()
    this.finish(fragment)
  }

  private finish(draft: RunDraft): void {
    if (this.options.expectsAttachment) this.awaitingAttachment.push(draft)
    else this.complete(draft)
  }

  private complete(draft: RunDraft): void {
    if (draft.id !== null) this.finished.push(assembleRun(draft, draft.id, true))
  }
}
