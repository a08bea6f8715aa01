import { closeSync, openSync, readSync } from 'node:fs'
import { type MessagePort, workerData } from 'node:worker_threads'
import { extendChecksums, type PageChecksums } from '../../disk/checksums'
import { InputError } from '../../model'
import { unreadable } from '../bytes/file'
import type { ColumnSink } from '../line-index/line-writer'
import type { Entry } from '../records/entry'
import { type PackedRecords, RecordPacker } from './packed-records'
import { BATCH_BYTES, LocalScanner, type Scanned, type ScanOptions, type ScanOutput } from './scanner'

export interface Link {
  port: MessagePort
  /** Counts the replies, so that the other thread can sleep until there is one. */
  signal: Int32Array
}

export type Request =
  | { call: 'begin'; options: ScanOptions }
  | { call: 'push'; bytes: Uint8Array }
  | { call: 'readOn'; path: string; byteCount: number }
  | { call: 'attach'; name: string }
  | { call: 'close' }
  | { call: 'flush' | 'endFile' | 'saveIndex' }

/** There is one for each request but the last. */
export interface Reply {
  records: PackedRecords[]
  columns: Parameters<ColumnSink['put']>[]
  lineCount: number
  scanned?: Scanned
  /** Of all that `readOn` has read. It comes with `scanned`. */
  checksums?: PageChecksums
  failure?: { error: unknown; isOfInput: boolean }
}

const { port, signal } = workerData as Link
const packer = new RecordPacker()
let reply: Reply
let scanner: LocalScanner
const output: ScanOutput<Entry[]> = {
  read: (records) => records.length > 0 && reply.records.push(packer.pack(records)),
  put: (...column) => reply.columns.push(column),
}

const checksums: PageChecksums = { byteCount: 0, pages: [] }
const batch = Buffer.alloc(BATCH_BYTES)
let descriptor: number | undefined

function readOn(path: string, byteCount: number): void {
  for (let left = byteCount, count; left > 0; left -= count) {
    try {
      descriptor ??= openSync(path, 'r')
      count = readSync(descriptor, batch, 0, Math.min(left, batch.length), checksums.byteCount)
    } catch (error) {
      throw unreadable(path, error)
    }
    if (count === 0) throw new InputError(`${path} was cut short while it was read. Open it again.`)
    extendChecksums(checksums, batch.subarray(0, count))
    scanner.push(batch.subarray(0, count))
  }
}

port.on('message', (request: Request) => {
  if (request.call === 'close') {
    if (descriptor !== undefined) closeSync(descriptor)
    return port.close()
  }
  reply = { records: [], columns: [], lineCount: 0 }
  try {
    if (request.call === 'begin') scanner = new LocalScanner(request.options, output)
    else if (request.call === 'push') scanner.push(request.bytes)
    else if (request.call === 'readOn') readOn(request.path, request.byteCount)
    else if (request.call === 'attach') scanner.attach(request.name)
    else if (request.call === 'saveIndex') Object.assign(reply, { scanned: scanner.saveIndex(), checksums })
    else scanner[request.call]()
  } catch (error) {
    reply.failure = { error, isOfInput: error instanceof InputError }
  }
  reply.lineCount = scanner.lineCount
  const moved = reply.records.flatMap(({ numbers, times, messages, unread }) => [
    numbers.buffer,
    times.buffer,
    messages.buffer,
    unread.buffer,
  ])
  port.postMessage(reply, moved)
  Atomics.add(signal, 0, 1)
  Atomics.notify(signal, 0)
})
