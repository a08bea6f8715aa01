// Grows one recorded apply of twelve throttled parameters into an apply of many such batches, one after another.
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { inProject } from '../../bin/launcher/project.js'

const HTTP_FIXTURE = inProject('test', 'fixtures', 'tf-1.15-aws-throttled.log.gz')

const STAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g
const UUID = /\b[\da-f]{4}(?=[\da-f]{4}(?:-[\da-f]{4}){3}-[\da-f]{12}\b)/g
const EXPANDER = 'aws_ssm_parameter.setting (expand) - *terraform.nodeExpandApplyableResource\n'
const INSTANCES = Array.from(
  { length: 12 },
  (_, at) => `aws_ssm_parameter.setting[${at}] - *terraform.NodeApplyableResourceInstance\n`,
)

/** @param {number} sizeBytes */
export function* httpLog(sizeBytes) {
  const log = gunzipSync(readFileSync(HTTP_FIXTURE)).toString()
  const start = lastLineWith(log, 'vertex "aws_ssm_parameter.setting (expand)": starting visit')
  const end = lastLineWith(log, 'vertex "aws_ssm_parameter.db_password (expand)": starting visit')
  const batch = log.slice(start, end)
  const batchMs = timeAt(log, end) - timeAt(log, start)
  const added = Math.max(1, Math.round((sizeBytes - log.length) / batch.length))

  yield withBatchesInGraph(log.slice(0, start), added)
  for (let at = 0; at < added; at++) yield withOwnIds(renamed(delayed(batch, at * batchMs), at), at)
  yield delayed(log.slice(start), added * batchMs)
}

/**
 * Each batch waits for the one before it, and the recorded one comes last.
 * @param {string} head
 * @param {number} added
 */
function withBatchesInGraph(head, added) {
  const from = head.lastIndexOf(`\n${EXPANDER}`) + 1
  const to = head.indexOf('\n', from + EXPANDER.length) + 1
  const onInstances = INSTANCES.map((instance) => `  ${instance}`).join('')
  const instances = INSTANCES.map((instance) => `${instance}  ${EXPANDER}`).join('')
  let dependencies = head.slice(from + EXPANDER.length, to)
  let nodes = ''
  for (let at = 0; at < added; at++) {
    nodes += renamed(EXPANDER, at) + dependencies + renamed(instances, at)
    dependencies = renamed(onInstances, at)
  }
  return head.slice(0, from) + nodes + EXPANDER + dependencies + head.slice(to)
}

/** @type {(text: string, batch: number) => string} */
const renamed = (text, batch) => text.replace(/(?<=aws_ssm_parameter\.|\/app\/)setting/g, `batch${batch}`)

/** @type {(text: string, batch: number) => string} */
const withOwnIds = (text, batch) => text.replace(UUID, batch.toString(16).padStart(4, '0'))

/** @type {(text: string, delayMs: number) => string} */
const delayed = (text, delayMs) =>
  text.replace(STAMP, (stamp) => new Date(Date.parse(stamp) + delayMs).toISOString())

/** @type {(text: string, words: string) => number} */
const lastLineWith = (text, words) => text.lastIndexOf('\n', text.lastIndexOf(words)) + 1

/** @type {(text: string, at: number) => number} */
const timeAt = (text, at) => Date.parse(text.slice(at, text.indexOf(' ', at)))
