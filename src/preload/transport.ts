import { ipcRenderer } from 'electron'
import { COMMAND_CHANNEL, JOB_CHANNEL } from './channels'
import type { CommandArgs, CommandName, CommandResult, Events, JobReply, Outcome, PageJob } from './channels'

const PROCESS_ENDED = 'The process that was reading the log stopped.'

export async function command<Name extends CommandName>(
  name: Name,
  args: CommandArgs<Name>,
): Promise<CommandResult<Name>> {
  const outcome = (await ipcRenderer.invoke(COMMAND_CHANNEL, name, args)) as Outcome<CommandResult<Name>>
  if (outcome.kind === 'failure') throw new Error(outcome.message)
  return outcome.value
}

export function listen<Channel extends keyof Events>(
  channel: Channel,
  listener: (value: Events[Channel]) => void,
): () => void {
  // The event itself stays here: its `sender` would hand the page all of IPC.
  const forward = (_event: unknown, value: Events[Channel]): void => listener(value)
  ipcRenderer.on(channel, forward)
  return () => void ipcRenderer.off(channel, forward)
}

export interface RunningJob<Value> {
  result: Promise<Value>
  /** Stops listening, and settles `result` with this outcome unless it has one. */
  abandon: (outcome: Outcome<Value>) => void
}

export function startJob<Value, Batch = never>(
  job: PageJob,
  onBatch?: (batch: Batch) => void,
): RunningJob<Value> {
  const { port1: replies, port2: farEnd } = new MessageChannel()
  const { promise: result, resolve, reject } = Promise.withResolvers<Value>()
  const settle = (outcome: Outcome): void => {
    replies.onmessage = null
    replies.close()
    if (outcome.kind === 'result') resolve(outcome.value as Value)
    else reject(new Error(outcome.message))
  }
  replies.onmessage = ({ data: reply }: MessageEvent<JobReply>) => {
    if (reply.kind === 'batch') onBatch?.(reply.value as Batch)
    else settle(reply)
  }
  replies.addEventListener('close', () => settle({ kind: 'failure', message: PROCESS_ENDED }))
  ipcRenderer.postMessage(JOB_CHANNEL, job, [farEnd])
  return { result, abandon: settle }
}
