import { readBlocks } from './files.js'

const RECORD_START = /^(?=\d{4}-\d\d-\d\dT)/m
const ENVELOPE = /^(\S+\.\d{3})(Z|[+-]\d\d):?(\d\d)? \[(\w+)\] +/

/**
 * A text log as `TF_LOG=json` would have written it: a message of many lines becomes one.
 * @param {string} path
 */
export async function* jsonLog(path) {
  let unfinished = ''
  for await (const block of readBlocks(path)) {
    const records = (unfinished + block).split(RECORD_START)
    unfinished = records.pop() ?? ''
    yield records.map(asJson).join('')
  }
  yield asJson(unfinished)
}

/** @param {string} record */
function asJson(record) {
  const [envelope, time, zone, zoneMinutes, level] = ENVELOPE.exec(record) ?? []
  if (!envelope) return record
  const line = {
    '@level': level?.toLowerCase(),
    '@message': record.slice(envelope.length, -1),
    '@timestamp': `${time}000${zone}${zoneMinutes ? `:${zoneMinutes}` : ''}`,
  }
  return `${JSON.stringify(line)}\n`
}
