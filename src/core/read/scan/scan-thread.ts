import { statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { MessageChannel, Worker } from 'node:worker_threads'
import type { Link } from './scan-worker'
import workerSource from './scan-worker?bundled'

/** Below this, a worker's start and its own compiling cost more than it saves. */
const SMALLEST_LOG_BYTES = 32 * 1024 * 1024
const USUAL_GZIP_RATIO = 20

export function repaysWorker(path: string): boolean {
  try {
    const bytes = statSync(path).size * (path.endsWith('.gz') ? USUAL_GZIP_RATIO : 1)
    return bytes >= SMALLEST_LOG_BYTES && availableParallelism() > 1
  } catch {
    // Opening the file will name the cause.
    return false
  }
}

let spare: Link | null = null

/** A worker takes as long to start as the parser to load, so the two can be done at once. */
export function startThreadAhead(): void {
  spare ??= startThread()
}

export function takeThread(): Link {
  const thread = spare ?? startThread()
  spare = null
  return thread
}

/** Node would parse a worker's own text twice more, to see whether it is a module. */
const RUN_SOURCE = `require('node:vm').compileFunction(require('node:worker_threads').workerData.source, ['require'])(require)`

function startThread(): Link {
  const { port1, port2: port } = new MessageChannel()
  const signal = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
  // Nearly all that it makes is short-lived, so it needs less room for that than this thread.
  const resourceLimits = { maxYoungGenerationSizeMb: 24 }
  new Worker(RUN_SOURCE, {
    eval: true,
    workerData: { port, signal, source: workerSource },
    resourceLimits,
    transferList: [port],
  }).unref()
  return { port: port1, signal }
}
