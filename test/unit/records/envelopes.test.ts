import { describe, expect, test } from 'vitest'
import { readRecords } from '../../support/records'

const CLASSIC = '2018/05/11 09:38:45'
const HCLOG = '2018-05-11T09:38:45.480+0100'
const read = (...lines: string[]) => readRecords(lines.join('\n'))
const iso = (atMs: number | null) => new Date(atMs!).toISOString()

test.each([
  [`${CLASSIC} [TRACE] dag/walk: walking "a"`, 'TRACE', null, 'dag/walk: walking "a"'],
  [`${CLASSIC} [WARNING] state is odd`, 'WARN', null, 'state is odd'],
  [`${CLASSIC} [STATE UPGRADE] x`, null, null, '[STATE UPGRADE] x'],
  [`${HCLOG} [INFO ] plugin: plugin exited`, 'INFO', null, 'plugin: plugin exited'],
  [`${HCLOG} [INFO]  provider.stdio: received EOF`, 'INFO', null, 'provider.stdio: received EOF'],
  [`${CLASSIC} terraform-provider-aws: ${CLASSIC} [ERR] no`, 'ERROR', 'terraform-provider-aws', 'no'],
  [
    `${CLASSIC} [DEBUG] plugin: terraform: aws-provider (internal) ${CLASSIC} [INFO] hi`,
    'INFO',
    'terraform-provider-aws',
    'hi',
  ],
  [
    `${HCLOG} [DEBUG] plugin.terraform-provider-x_v1: ${CLASSIC} [TRACE] hi`,
    'TRACE',
    'terraform-provider-x_v1',
    'hi',
  ],
  [`${HCLOG} [DEBUG] provider.terraform-provider-x: [WARN] hi`, 'WARN', 'terraform-provider-x', 'hi'],
  [
    `local-exec-provisioner (internal) ${CLASSIC} [INFO] hi`,
    'INFO',
    'terraform-provisioner-local-exec',
    'hi',
  ],
  [
    '{"@level":"warn","@message":"a \\"vertex\\"","@timestamp":"2018-05-11T09:38:45.480123Z"}',
    'WARN',
    null,
    'a "vertex"',
  ],
  [
    '{"@caller":"x.go:1","@level":"trace","@message":"hi","@module":"sdk.proto","@timestamp":"2018-05-11T09:38:45.480123Z","timestamp":"x"}',
    'TRACE',
    '',
    'hi',
  ],
  [
    '{"@timestamp": "2018-05-11T09:38:45.480Z", "@module": "provider", "@message": "started", "@level": "debug"}',
    'DEBUG',
    null,
    'provider: started',
  ],
])('reads %s', (line, level, plugin, message) => {
  const [record] = read(line, `${HCLOG} [TRACE] vertex "root": visit complete`).records
  expect(record).toMatchObject({ kind: 'log', level, plugin, message })
})

describe('time', () => {
  test('classic lines take the zone of a plugin line that comes later', () => {
    const { records, notices } = read(
      `${CLASSIC} [INFO] Terraform version: 0.11.7`,
      `${HCLOG} [DEBUG] plugin: starting plugin`,
    )
    expect(records.map(({ atMs, tickMs }) => [iso(atMs), tickMs])).toEqual([
      ['2018-05-11T08:38:45.000Z', 1000],
      ['2018-05-11T08:38:45.480Z', 1],
    ])
    expect(notices.join()).toContain('UTC+01:00')
  })

  test('a log with no zone is read as UTC, with a notice', () => {
    const { records, notices } = read(`${CLASSIC} [INFO] Terraform version: 0.9.1`)
    expect(iso(records[0]!.atMs)).toBe('2018-05-11T09:38:45.000Z')
    expect(notices.join()).toContain('read as UTC')
  })

  test('a zone that shows up too late does not make time jump', () => {
    const text = `${CLASSIC} [INFO] Terraform version: 0.11.7\n${HCLOG} [DEBUG] plugin: starting plugin\n`
    const [first, second] = readRecords(text, { chunkBytes: 10, flush: true }).records
    expect(second!.atMs! - first!.atMs!).toBe(480)
  })

  test.each([
    ['2026-01-02T03:04:05.6780000Z ', '2026-01-02T03:04:05.678Z'],
    ['[2026-01-02T04:04:05+01:00] ', '2026-01-02T03:04:05.000Z'],
    ['build\t02-Jan-2026 03:04:05\t', '2026-01-02T03:04:05.000Z'],
    ['\x1b_bk;t=1767323045678\x07', '2026-01-02T03:04:05.678Z'],
    ['Jan  2 03:04:05 host tf[1]: ', '1970-01-01T03:04:05.000Z'],
  ])('the prefix %j is the clock of terminal lines', (prefix, time) => {
    expect(iso(read(`${prefix}a.b: Creating...`).records[0]!.atMs)).toBe(time)
  })

  test('a wrapper in another zone is moved to the clock of the log', () => {
    const { records } = read(
      `2018-05-11T07:38:45.0000000Z ${CLASSIC} [INFO] Terraform version: 0.9.1`,
      '2018-05-11T07:38:50.0000000Z a.b: Creating...',
    )
    expect(records[1]!.atMs! - records[0]!.atMs!).toBe(5000)
  })

  test('timestamps come off output that is only an error', () => {
    expect(read('2026-01-02T03:04:05.6780000Z Error: no').records[0]!.message).toBe('Error: no')
  })
})

describe('fields', () => {
  /** Asks for every word that stands before an equals sign. */
  function fieldsOf(...lines: string[]) {
    const text = lines.join('\n')
    const fields = read(`${HCLOG} [DEBUG] provider.terraform-provider-x: Sent: ${text}`).raw[0]!.fields()
    const keys = text.match(/[@\w]+(?==)/g)!.filter((key) => fields.has(key))
    return Object.fromEntries(keys.map((key) => [key, fields.get(key)]))
  }

  test('a key is not found in the end of a longer one, and the last of two counts', () => {
    expect(fieldsOf('http.status=200 tf_id=1 a="x id=2"y" a=3')).toEqual({ tf_id: '1', a: '3' })
  })

  test('up to 1.5 a value holds bare quotes and line breaks', () => {
    expect(
      fieldsOf(
        'a= body="<?xml version="1.0" encoding="UTF-8"?>',
        '{"k": "v"}" args=["a", "b c"] timestamp=t',
      ),
    ).toEqual({
      a: '',
      body: '<?xml version="1.0" encoding="UTF-8"?>\n{"k": "v"}',
      args: '["a", "b c"]',
      timestamp: 't',
    })
  })

  test('from 1.6 quotes are escaped and long values are barred', () => {
    expect(
      fieldsOf(
        'a="say \\"hi\\"" dir="C:\\x y\\" @module=m',
        '  body=',
        '  | one id=2',
        '  | ',
        '  | two',
        '   id=1 timestamp=t',
      ),
    ).toEqual({
      a: 'say "hi"',
      dir: 'C:\\x y\\',
      '@module': 'm',
      body: 'one id=2\n\ntwo',
      id: '1',
      timestamp: 't',
    })
  })

  test('members of a -json event are joined with dots', () => {
    const [event] = read(
      '{"@level":"info","@message":"a.b: Creating...","@module":"tofu.ui","@timestamp":"2026-01-02T03:04:05.000000-05:00","hook":{"resource":{"addr":"a.b"},"ids":[7]},"type":"apply_start"}',
    ).raw
    expect([event!.kind, iso(event!.atMs)]).toEqual(['ui-json', '2026-01-02T08:04:05.000Z'])
    const values = ['hook.resource.addr', 'hook.ids.0', 'type'].map((key) => event!.fields().get(key))
    expect(values).toEqual(['a.b', '7', 'apply_start'])
  })
})

describe('assembly', () => {
  const shapes = (...lines: string[]) =>
    read(...lines).records.map(({ kind, message, body }) => [kind, message, ...body])

  test('terminal lines are taken out of a dump', () => {
    expect(
      shapes(
        `${HCLOG} [TRACE] Completed graph transform:`,
        'a.b - *terraform.Node',
        'a.c: Creating...',
        '      - id = null',
        'root - terraform.graphNodeRoot',
        '  ------',
      ),
    ).toEqual([
      [
        'log',
        'Completed graph transform:',
        'a.b - *terraform.Node',
        'root - terraform.graphNodeRoot',
        '  ------',
      ],
      ['terminal', 'a.c: Creating...'],
      ['terminal', '      - id = null'],
    ])
  })

  test('a dump in JSON has the same body', () => {
    expect(
      shapes(
        '{"@level":"trace","@message":"Completed graph transform:\\na.b[\\"\\\\n\\"] - *terraform.Node\\n  ------","@timestamp":"2026-01-02T03:04:05.000000Z"}',
      ),
    ).toEqual([['log', 'Completed graph transform:', 'a.b["\\n"] - *terraform.Node', '  ------']])
  })

  test('an error keeps its further lines, until terminal output starts', () => {
    expect(
      shapes(`${CLASSIC} [ERROR] root: eval: T, err: no`, '* a.b: why', 'Error applying plan:', '* a.b: why'),
    ).toEqual([
      ['log', 'root: eval: T, err: no', '* a.b: why'],
      ['terminal', 'Error applying plan:'],
      ['terminal', '* a.b: why'],
    ])
  })

  test('a plugin’s message is joined across core’s lines, and its panic is not', () => {
    const plugin = `${HCLOG} [DEBUG] plugin.terraform-provider-x: `
    expect(
      shapes(
        `${plugin}${CLASSIC} [DEBUG] Request Details:`,
        `${HCLOG} [TRACE] vertex "a": visit complete`,
        `${plugin}GET / HTTP/1.1`,
        `${plugin}panic: no`,
        `${plugin}goroutine 1 [running]:`,
        `${plugin}main.f()`,
      ),
    ).toEqual([
      ['log', 'Request Details:', 'GET / HTTP/1.1'],
      ['log', 'vertex "a": visit complete'],
      ['log', 'panic: no'],
      ['log', 'goroutine 1 [running]:'],
      ['log', 'main.f()'],
    ])
  })

  test('a structured plugin message runs to its timestamp', () => {
    expect(
      shapes(
        `${HCLOG} [INFO]  provider.terraform-provider-x: ${CLASSIC} [DEBUG] Payload: {`,
        ' "a": 1',
        '}: timestamp=t',
        'more',
      ),
    ).toEqual([
      ['log', 'Payload: {', ' "a": 1', '}: timestamp=t'],
      ['terminal', 'more'],
    ])
  })

  test('torn lines give what is left of them, with a notice', () => {
    const { records, lines, notices } = read(
      `${CLASSIC} [TRACE] vertex "a": evalu${CLASSIC} [TRACE] vertex "b": evaluating`,
      '38:45 [TRACE] vertex "c": evaluating',
      `  Enter a value: ${CLASSIC} [TRACE] vertex "d": evaluating`,
    )
    expect(records.map(({ line, message }) => `${line} ${message}`)).toEqual([
      '1 vertex "a": evalu',
      '1 vertex "b": evaluating',
      '2 vertex "c": evaluating',
      '3   Enter a value: ',
      '3 vertex "d": evaluating',
    ])
    expect(lines).toHaveLength(3)
    expect(notices.join()).toContain('2 lines that had been torn')
  })
})
