import { expect, test } from 'vitest'
import { fixtureBytes } from '../../support/fixtures'
import { readRecords } from '../../support/records'

test.each(['pretty', 'key-value', 'json'])('the %s form gives each unit its own runs, once', (form) => {
  const { records } = readRecords(fixtureBytes(`terragrunt-forms/${form}`))
  const units = (pattern: RegExp) =>
    records
      .filter(({ message }) => pattern.test(message))
      .map(({ unit }) => unit)
      .sort()
  // init and apply. The error at the end quotes the whole log of db again.
  expect(units(/^Terraform version: /)).toEqual(['db', 'db', 'vpc', 'vpc'])
  expect(units(/^│ Error: local-exec/)).toEqual(['db'])
  expect(units(/^Terraform has been successfully initialized!$/)).toEqual(['db', 'vpc'])
  expect(units(/: Creation complete/)).toEqual(['vpc'])
  const dumps = records.filter(({ message }) => message.endsWith('with new graph:'))
  expect(dumps.length).toBeGreaterThan(20)
  expect(dumps.every(({ body }) => body.at(-1) === '  ------')).toBe(true)
  expect(records.filter(({ unit, atMs }) => unit !== null && atMs === null)).toEqual([])
})

test('units are split before their records are assembled', () => {
  const { records } = readRecords(
    [
      '10:00:00.000 TRACE  [a] tofu: TF_LOG: Completed graph transform:',
      '10:00:00.000 TRACE  [b] tofu: TF_LOG: Completed graph transform:',
      '10:00:00.001 STDERR [a] tofu: x.a - *tofu.Node',
      '10:00:00.001 STDERR [b] tofu: x.b - *tofu.Node',
    ].join('\n'),
  )
  expect(records).toMatchObject([
    { unit: 'a', level: 'TRACE', body: ['x.a - *tofu.Node'] },
    { unit: 'b', level: 'TRACE', body: ['x.b - *tofu.Node'] },
  ])
})

test('times without a date roll over at midnight, but not for a line that is a little late', () => {
  const stamps = ['23:59:59.900', '00:00:00.100', '23:59:59.950', '00:00:01.000']
  const { records, notices } = readRecords(
    stamps.map((stamp) => `${stamp} STDOUT terraform: a.b: Creating...\n`).join(''),
  )
  expect(records.map(({ atMs }) => atMs)).toEqual([86_399_900, 86_400_100, 86_399_950, 86_401_000])
  expect(records[0]!.dated).toBe(false)
  expect(notices.join()).toContain('roll over at midnight')
})

test('dateless lines take the clock of the stamps that Terraform wrote itself', () => {
  const { records } = readRecords(
    [
      '11:00:00.000 INFO   [a] Running command: terraform apply',
      '11:00:01.002 STDERR [a] terraform: 2024-05-01T11:00:01.000+0100 [INFO]  Terraform version: 1.5.7',
      '11:00:03.000 STDOUT [a] terraform: a.b: Creating...',
    ].join('\n'),
  )
  expect(records.map(({ atMs }) => new Date(atMs!).toISOString().slice(0, 19))).toEqual([
    '2024-05-01T10:00:00',
    '2024-05-01T10:00:01',
    '2024-05-01T10:00:03',
  ])
})

test('the module prefix of older releases names the unit', () => {
  const { records } = readRecords(
    [
      'time=2022-01-02T10:00:00Z level=debug msg=Running command: terraform apply prefix=[/live/vpc] ',
      '[/live/vpc] a.b: Creating...',
      '[/live/db] a.c: Creating...',
    ].join('\n'),
  )
  expect(records.map(({ unit, message }) => [unit, message])).toEqual([
    ['/live/vpc', 'Running command: terraform apply'],
    ['/live/vpc', 'a.b: Creating...'],
    ['/live/db', 'a.c: Creating...'],
  ])
})
