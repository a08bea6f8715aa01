import { releaseLog } from './cache-entry'
import { CacheDamagedError } from './errors'
import { indexLog } from './index-log'
import type { IndexOptions, IndexRequest } from './index-types'
import { LogReader } from './log-reader'

export interface WithLogOptions extends IndexOptions {
  /** False once `use` has done something that must not happen twice, such as printing. */
  canStartOver?: () => boolean
}

/** Indexes a log and lends it to `use`. If its cache proves damaged, it is rebuilt and `use` starts over. */
export async function withLog<T>(
  request: IndexRequest,
  use: (reader: LogReader) => T | Promise<T>,
  options: WithLogOptions = {},
): Promise<T> {
  const log = await indexLog(request, options)
  let reader: LogReader | undefined
  try {
    reader = new LogReader(log.folder)
    return await use(reader)
  } catch (error) {
    const canRebuild =
      error instanceof CacheDamagedError && log.fromCache && (options.canStartOver?.() ?? true)
    if (!canRebuild) throw error
  } finally {
    reader?.close()
    releaseLog(log)
  }
  return withLog(request, use, { ...options, rebuild: true })
}
