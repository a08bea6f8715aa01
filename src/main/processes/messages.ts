import type { ExportRequest } from '../../core/model'
import type { IndexedLog, IndexProgress, IndexRequest } from '../../core/store/index-types'
import type { PageJob } from '../../preload/channels'

export type ToIndexer =
  { kind: 'index'; request: IndexRequest; follow: boolean; holderPid: number } | { kind: 'stop-following' }

export type FromIndexer =
  | { kind: 'progress'; progress: IndexProgress }
  | { kind: 'done'; log: IndexedLog }
  | { kind: 'failure'; message: string }

/** The page's jobs, and those that only main may start. */
export type Job =
  | PageJob
  | { kind: 'suggest-name'; request: ExportRequest }
  | { kind: 'save'; request: ExportRequest; path: string }
  | { kind: 'copy'; request: ExportRequest }

/** Sent with the port that takes the job's replies. */
export interface ToWorker {
  folder: string
  job: Job
}

export interface FromWorker {
  kind: 'job-ended' | 'cache-damaged'
}
