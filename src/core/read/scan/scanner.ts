import type { Notice } from '../../model'
import type { LineIndex } from '../line-index/line-index'
import { type ColumnSink, LineWriter } from '../line-index/line-writer'
import type { Entry } from '../records/entry'
import type { LogRecord } from '../records/record'
import { type Layout, RecordReader } from '../records/record-reader'
import { Selector, type Want } from './selector'
import { shelveLines } from './shelved-lines'

export interface ScanOptions {
  /** Names the log in errors. */
  name: string | undefined
  wants: Want[]
  /** The log's bytes can be read once more, so a record need not carry them. */
  canReadAgain: boolean
}

export interface ScanOutput<Given = LogRecord> extends ColumnSink {
  read: (given: Given) => void
}

export interface Scanned extends Pick<LineIndex, 'blocks' | 'providers'> {
  lineCount: number
  /** Of the log, then of the attached file. */
  layouts: Layout[]
  notices: Notice[]
}

/** What `LocalScanner` does, on this thread or on another. Only `push` may return before its output has come. */
export type Scanner = Pick<LocalScanner, keyof LocalScanner> & {
  /** Waits for the output of all that was pushed. */
  catchUp?(): void
  close?(): void
}

export function scanHere(options: ScanOptions, output: ScanOutput): Scanner {
  return new LocalScanner(options, {
    read: (records) => records.forEach(output.read),
    put: (...column) => output.put(...column),
  })
}

/** Records are handed on while they are still in the processor's cache. */
export const BATCH_BYTES = 256 * 1024

/** Turns bytes into the line index, and into the records that were asked for. */
export class LocalScanner {
  private readonly lines: LineWriter
  private readonly selector: Selector
  private readonly logReader: RecordReader
  private reader: RecordReader
  private canReadAgain: boolean

  constructor(
    { name, wants, canReadAgain }: ScanOptions,
    private readonly output: ScanOutput<Entry[]>,
  ) {
    this.canReadAgain = canReadAgain
    this.lines = new LineWriter(output)
    this.selector = new Selector(wants)
    this.reader = this.logReader = this.newReader(name)
  }

  get lineCount(): number {
    return this.lines.lineCount
  }

  push(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += BATCH_BYTES) {
      this.reader.push(bytes.subarray(at, at + BATCH_BYTES))
      this.output.read(this.selector.take())
      const dump = this.reader.openDump
      if (dump) shelveLines(dump, this.canReadAgain)
    }
  }

  /** The file has gone quiet, so the record that it ends with is whole. */
  flush(): void {
    this.reader.flush()
    this.selector.endStretch()
    this.output.read(this.selector.take())
  }

  /** Throws InputError where nothing in the file came from Terraform. */
  endFile(): void {
    this.reader.end()
    this.flush()
  }

  /** After `endFile`. The lines of this file are numbered on from the log's. */
  attach(name: string): void {
    this.lines.endSource(this.reader.byteCount)
    this.reader = this.newReader(name)
    this.canReadAgain = false
  }

  /** Also puts out the columns of the block that is being filled. */
  saveIndex(): Scanned {
    const { lines, logReader, reader } = this
    lines.save(reader.byteCount)
    return {
      lineCount: lines.lineCount,
      blocks: [...lines.blocks],
      providers: [...lines.providers],
      layouts: [...new Set([logReader, reader])].map((each) => each.layout()),
      notices: logReader.notices(),
    }
  }

  private newReader(name: string | undefined): RecordReader {
    const { lines, selector } = this
    return new RecordReader({
      name,
      firstLine: lines.lineCount + 1,
      onLine: lines.add,
      onAlikeLine: lines.addAlike,
      onRecord: selector.add,
      takesRepeat: selector.takesRepeat,
    })
  }
}
