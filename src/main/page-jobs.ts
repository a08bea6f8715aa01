import type { MessagePortMain } from 'electron'
import { z } from 'zod'
import type { Outcome, PageJob } from '../preload/channels'
import { describeFailure } from './failure'
import type { JobRunner } from './processes/job-runner'
import { checked, exportRequestSchema, searchRequestSchema, slotSchema } from './security/arguments'
import type { WindowLogs } from './window-logs'

const pageJobSchema: z.ZodType<PageJob> = z.discriminatedUnion('kind', [
  // The reader checks a query's name and arguments against its own table of queries.
  z.strictObject({ kind: z.literal('query'), slot: slotSchema, name: z.string(), args: z.unknown() }),
  z.strictObject({ kind: z.literal('search'), request: searchRequestSchema }),
  z.strictObject({ kind: z.literal('sql'), query: z.string() }),
  z.strictObject({ kind: z.literal('preview'), request: exportRequestSchema }),
])

function runnerFor(job: PageJob, logs: WindowLogs): JobRunner {
  if (job.kind === 'query') return logs.runner('reader', job.slot)
  // A new search, SQL query or preview takes the place of the last.
  logs.cancel(job.kind)
  return logs.runner(job.kind)
}

/** Hands a job and its port to the process that will answer the page directly. */
export function routeJob(request: unknown, port: MessagePortMain, logs: WindowLogs): void {
  try {
    const job = checked(pageJobSchema, request)
    runnerFor(job, logs).run(job, port)
  } catch (error) {
    port.postMessage({ kind: 'failure', message: describeFailure(error) } satisfies Outcome)
    port.close()
  }
}
