import { receiveMessageOnPort } from 'node:worker_threads'
import type { PageChecksums } from '../../disk/checksums'
import { InputError } from '../../model'
import { takeThread } from './scan-thread'
import { RecordUnpacker } from './packed-records'
import type { Reply, Request } from './scan-worker'
import type { Scanned, Scanner, ScanOptions, ScanOutput } from './scanner'

/** A request is for about this much of the file. */
export const STEP_BYTES = 1024 * 1024
/** The worker reads this far ahead, to have work while this thread settles a walk. More would delay browsing. */
const MOST_AHEAD = 32
/** A worker that ran out of memory cannot say so. Counted in single seconds, so that a suspended process is not blamed. */
const MOST_SILENT_SECONDS = 120

/** Scans on a worker, while this thread reads the records of the bytes before. Must be closed. */
export class ThreadScanner implements Scanner {
  lineCount = 0
  /** Of all that `readOn` had read at the last `saveIndex`. */
  checksums: PageChecksums = { byteCount: 0, pages: [] }
  private readonly thread = takeThread()
  private readonly unpacker = new RecordUnpacker()
  private unsent: { path: string; byteCount: number } | null = null
  private requests = 0
  private replies = 0

  constructor(
    options: ScanOptions,
    private readonly output: ScanOutput,
  ) {
    this.send({ call: 'begin', options })
  }

  /** Has the worker read the log's next bytes from a file, which spares this thread all of them. */
  readOn(path: string, byteCount: number): void {
    this.unsent = { path, byteCount: byteCount + (this.unsent?.byteCount ?? 0) }
    if (this.unsent.byteCount >= STEP_BYTES) this.sendUnsent()
  }

  push(bytes: Uint8Array): void {
    this.sendUnsent()
    // A view would be sent with all of its buffer.
    this.send({ call: 'push', bytes: new Uint8Array(bytes) })
  }

  catchUp(): void {
    this.sendUnsent()
    while (this.requests > this.replies) this.takeReply()
  }

  flush(): void {
    this.ask({ call: 'flush' })
  }

  endFile(): void {
    this.ask({ call: 'endFile' })
  }

  attach(name: string): void {
    this.ask({ call: 'attach', name })
  }

  saveIndex(): Scanned {
    const { scanned, checksums } = this.ask({ call: 'saveIndex' }) as Required<Reply>
    this.checksums = checksums
    return scanned
  }

  /** The worker is told, since a closed port would not reach it until this thread is idle. */
  close(): void {
    this.thread.port.postMessage({ call: 'close' } satisfies Request)
    this.thread.port.close()
  }

  private sendUnsent(): void {
    if (this.unsent) this.send({ call: 'readOn', ...this.unsent })
    this.unsent = null
  }

  private send(request: Request): void {
    this.thread.port.postMessage(request)
    if (++this.requests - this.replies > MOST_AHEAD) this.takeReply()
  }

  private ask(request: Request): Reply {
    this.sendUnsent()
    this.send(request)
    while (this.requests - this.replies > 1) this.takeReply()
    return this.takeReply()
  }

  private takeReply(): Reply {
    for (let seconds = 0; Atomics.load(this.thread.signal, 0) === this.replies; seconds++) {
      if (seconds > MOST_SILENT_SECONDS) throw new Error('The thread that scans the log has stopped.')
      Atomics.wait(this.thread.signal, 0, this.replies, 1000)
    }
    this.replies++
    const reply = receiveMessageOnPort(this.thread.port)?.message as Reply
    const { failure } = reply
    if (failure) throw failure.isOfInput ? new InputError((failure.error as Error).message) : failure.error
    this.lineCount = reply.lineCount
    for (const column of reply.columns) this.output.put(...column)
    for (const packed of reply.records) this.unpacker.unpack(packed, this.output.read)
    return reply
  }
}
