// The entry point of the indexing process: the only writer of a log's cache. It indexes one log.
import { indexLog } from '../../core/store/index-log'
import { describeFailure } from '../failure'
import type { FromIndexer, ToIndexer } from './messages'

const following = new AbortController()
const tell = (message: FromIndexer): void => process.parentPort.postMessage(message)

process.parentPort.on('message', (event) => {
  const message = event.data as ToIndexer
  if (message.kind === 'stop-following') return following.abort()
  indexLog(message.request, {
    browsable: true,
    holderPid: message.holderPid,
    followUntil: message.follow ? following.signal : undefined,
    onProgress: (progress) => tell({ kind: 'progress', progress }),
  }).then(
    (log) => tell({ kind: 'done', log }),
    (error: unknown) => tell({ kind: 'failure', message: describeFailure(error) }),
  )
})
