import { expect, test } from 'vitest'
import { moduleGraph } from '../../../bench/inputs/module-graph.js'
import { walkLog } from '../../../bench/inputs/walk-log.js'
import { InputError } from '../../../src/core/model'
import type { ReadAgain } from '../../../src/core/read/scan/shelved-lines'
import { ThreadScanner } from '../../../src/core/read/scan/thread-scanner'
import { LogParser } from '../../../src/core/trace/log-parser'
import { fixtureBytes } from '../../support/fixtures'
import { head, lastRun, log } from './log-text'

/** All that comes of the files: the log, and then any attached output. */
function read(files: Uint8Array[], onWorker: boolean, chunkBytes = Infinity, readAgain?: ReadAgain) {
  const columns = new Map<string, string>()
  let scanner: ThreadScanner | undefined
  const parser = new LogParser({
    name: 'x.log',
    readAgain,
    expectsAttachment: files.length > 1,
    index: {
      put: (column, block, bytes) => columns.set(`${column} ${block}`, Buffer.from(bytes).toString('hex')),
    },
    startScanner: onWorker ? (...setup) => (scanner = new ThreadScanner(...setup)) : undefined,
  })
  try {
    files.forEach((bytes, file) => {
      if (file > 0) parser.attach('output.txt')
      for (let at = 0; at < bytes.length; at += chunkBytes) parser.push(bytes.subarray(at, at + chunkBytes))
    })
    parser.end()
    return { runs: parser.takeFinishedRuns(), ...parser.saveIndex(), columns }
  } finally {
    scanner?.close()
  }
}

test.each([
  'tf-0.11-hang',
  'tf-1.15-failure',
  'tf-1.5-aws-throttled-debug',
  'tf-1.15-sigquit-mixed',
  'tf-1.15-slow-json',
  'tf-1.15-slow-ui-json',
  'tf-0.12-failure-numbered',
  'terragrunt-1.0-run-all-trace',
])('%s is read the same on a worker, wherever its bytes are cut', (name) => {
  const files = [fixtureBytes(name)]
  expect(read(files, true, 70_001)).toEqual(read(files, false))
})

test('a log that is longer than the worker reads ahead is read the same, with its attached output', () => {
  const one = fixtureBytes('tf-1.15-slow')
  const files = [
    Buffer.concat(Array(Math.ceil(15e6 / one.length)).fill(one)),
    fixtureBytes('tf-1.15-slow-ui'),
  ]
  expect(read(files, true)).toEqual(read(files, false))
})

test.each([
  ['as it was written', (text: string) => text, true],
  [
    'with a key that is not ASCII',
    (text: string) => text.replaceAll('module.service99.', 'module.service99["é"].'),
    true,
  ],
  ['with Windows line ends', (text: string) => text.replaceAll('\n', '\r\n'), false],
  ['with CI timestamps', (text: string) => text.replace(/^(?=.)/gm, '2025-03-04T09:00:00.1234567Z '), false],
])('a large dump %s gives the same graph when it can be read again', (_, change, staysInFile) => {
  const bytes = Buffer.from(change([...walkLog(moduleGraph(2500))].join('')))
  let bytesReadAgain = 0
  const { runs } = read([bytes], true, Infinity, (start, end) => {
    bytesReadAgain += end - start
    return bytes.subarray(start, end)
  })
  expect(runs[0]!.walks[0]).toMatchObject({ edges: 'complete', state: 'done' })
  expect(JSON.stringify(runs)).toBe(JSON.stringify(read([bytes], false).runs))
  expect(bytesReadAgain > 0).toBe(staysInFile)
})

test.each([true, false])(
  'waiting lines that come again prolong their waits (on a worker: %s)',
  (onWorker) => {
    const waiting = (at: string) => log`
    ${at} [TRACE] dag/walk: vertex "t.b" is waiting for "t.a"
    ${at} [TRACE] dag/walk: vertex "t.c" is waiting for "t.a"
    ${at} [TRACE] dag/walk: vertex "t.d" is waiting for "t.c"
  `
    const start = (at: string, walk: string) => log`
    ${at} [DEBUG] Starting graph walk: ${walk}
    ${at} [TRACE] vertex "t.a": starting visit (*terraform.NodeApplyableResourceInstance)
  `
    const plan = start('00:01.000', 'walkPlan') + waiting('00:06.000')
    const apply =
      start('00:07.000', 'walkApply') + ['00:12.000', '00:17.000', '00:22.000'].map(waiting).join('')
    const [run] = read([Buffer.from(head('1.9.0', 'apply') + plan + apply)], onWorker).runs
    const waits = run!.walks.map(({ vertices }) => vertices.find(({ name }) => name === 't.d')!.wait)
    expect(waits).toMatchObject([
      { onName: 't.c', count: 1, firstLine: 7, lastLine: 7 },
      { onName: 't.c', count: 3, firstLine: 12, lastLine: 18, endMs: run!.startMs! + 22_000 },
    ])
    expect(run!.incidents.silences[0]).toMatchObject({ firstLine: 9, lastLine: 18 })
  },
)

test.each([true, false])(
  'waits stay apart past the most lines that are numbered (on a worker: %s)',
  (onWorker) => {
    const round = (at: string) => {
      const line = log`
      ${at} [TRACE] dag/walk: vertex "NAME" is waiting for "t.a"
    `
      return Array.from({ length: 52_000 }, (_, n) => line.replace('NAME', `t.b${n}`)).join('')
    }
    const start = log`
    00:01.000 [DEBUG] Starting graph walk: walkApply
  `
    const text = head('1.9.0', 'apply') + start + round('00:06.000') + round('00:11.000')
    const [run] = read([Buffer.from(text)], onWorker).runs
    const waits = run!.walks[0]!.vertices.flatMap(({ wait }) => wait ?? [])
    expect(waits).toHaveLength(52_000)
    expect(
      waits.filter(({ count, firstLine, lastLine }) => count !== 2 || lastLine - firstLine !== 52_000),
    ).toEqual([])
  },
)

test('a subgraph’s build adds nothing, and the next graph’s is read whole', () => {
  const { builds, walks } = lastRun(
    head('1.9.0', 'apply') +
      log`
        00:01.000 [DEBUG] Starting graph walk: walkPlan
        00:01.000 [TRACE] vertex "t.a (expand)": starting visit (*terraform.nodeExpandPlannableResource)
        00:01.000 [TRACE] vertex "t.a (expand)": does not belong to any module instance
        00:01.000 [TRACE] vertex "t.a (expand)": expanding dynamic subgraph
        00:01.000 [TRACE] Executing graph transform *terraform.ResourceCountTransformer
        00:01.000 [ERROR] vertex "t.a (expand)" error: "x": belongs to nobody
        00:01.000 [TRACE] vertex "t.a (expand)": visit complete, with errors
        00:02.000 [DEBUG] Building and walking apply graph for NormalMode plan
        00:02.000 [TRACE] Executing graph transform *terraform.ReferenceTransformer
        00:02.000 [DEBUG] ReferenceTransformer: "t.b" references: [t.a]
      `,
  )
  expect(walks[0]!.vertices[0]!.diagnostics).toMatchObject([{ summary: '"x": belongs to nobody' }])
  expect(builds).toMatchObject([
    {
      steps: [{ transformer: 'ReferenceTransformer' }],
      references: { nodes: [{ name: 't.b', dependsOn: [1] }, { name: 't.a' }] },
    },
  ])
})

test('a test’s build goes on past a line of the runner’s own, and ends before its teardown', () => {
  const { builds } = lastRun(
    head('1.14.0', 'test') +
      log`
        00:01.000 [TRACE] TestFileRunner: executing test file a.tftest.hcl
        00:01.000 [TRACE] vertex "a.tftest.hcl.run.x": starting visit (*graph.NodeTestRun)
        00:02.000 [DEBUG] building apply graph to check for errors
        00:02.000 [TRACE] Executing graph transform *terraform.ConfigTransformer
        00:02.000 [TRACE] vertex "a.tftest.hcl.run.x": visit complete
        00:02.000 [TRACE] Executing graph transform *terraform.DiffTransformer
        00:03.000 [TRACE] vertex "&{0x1 0x2 0}": starting visit (*graph.TeardownSubgraph)
        00:03.000 [TRACE] Executing graph transform *graph.TestStateCleanupTransformer
      `,
  )
  expect(builds).toMatchObject([
    { steps: [{ transformer: 'ConfigTransformer' }, { transformer: 'DiffTransformer' }] },
  ])
})

test('the worker refuses what is no log, by its name', () => {
  const refusal = () => read([Buffer.from('Dear diary\n')], true)
  expect(refusal).toThrow(InputError)
  expect(refusal).toThrow('x.log is not a Terraform or OpenTofu log.')
})

test('lines that no route reads still bound a silence and end the run', () => {
  const run = lastRun(
    head('1.9.0', 'plan') +
      log`
        00:01.000 [TRACE] chatter: first
        00:01.100 [TRACE] chatter: second
        00:01.200 [TRACE] chatter: third
        00:09.000 [TRACE] chatter: fourth
        00:09.100 [TRACE] chatter: fifth
        00:09.200 [TRACE] chatter: sixth
      `,
  )
  expect(run.incidents.silences).toMatchObject([{ firstLine: 5, lastLine: 6, lineBefore: 'chatter: third' }])
  expect(run).toMatchObject({ endMs: run.startMs! + 9200, lastLine: 8 })
})
