import { spawn } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { LAUNCHER, outcomeOf, walkscope } from '../../support/command'
import { fixtureBytes, fixturePath } from '../../support/fixtures'
import { test } from '../../support/workspace'
import { failedApply, logOf } from './exporting'

const exportOf = (name: string, flags: string) =>
  walkscope(['export', fixturePath(name), ...flags.split(' ')])

// Gives every test a cache of its own.
test.beforeEach(({ workspace }) => void workspace)

test('the built command draws a PNG, from standard input', async ({ workspace }) => {
  const output = join(workspace.folder, 'a.png')
  const done = await walkscope(['export', '-', '--format', 'png', '--view', 'graph', '--output', output], {
    input: fixtureBytes('tf-1.15-cycle'),
  })
  expect(done).toMatchObject({ status: 0, stdout: '' })
  expect(readFileSync(output).toString('latin1', 1, 4)).toBe('PNG')
})

test('exports and reports are redacted unless told otherwise', async () => {
  const name = 'tf-1.5-aws-throttled-debug'
  expect((await exportOf(name, '--format markdown --output -')).stdout).toContain(
    'db_password=REDACTED-VARIABLE',
  )
  expect((await exportOf(name, '--format markdown --output - --no-redact')).stdout).toContain(
    'db_password=planted',
  )
})

test('--walk, --from and --to choose a part', async () => {
  const names = async (flags: string) =>
    (await exportOf('tf-1.15-failure', `--format csv --output - ${flags}`)).stdout
  expect(await names('--walk plan:1')).toContain(',plan,')
  const early = await names('--from 0s --to 300ms')
  expect(early).toContain('terraform_data.network')
  expect(early).not.toContain('terraform_data.database')
})

test.for([
  ['--format gif', 'Allowed choices are svg'],
  ['--format svg --run 2', 'There is no run 2'],
  ['--format svg --walk destroy', 'The walks are: '],
  ['--format svg --walk plan:2', 'There is no walk plan:2'],
  ['--format svg --from soon', 'such as 90s'],
  ['--format svg --from 2s --to 1s', 'later than'],
  ['--format svg --from 1h', 'past the end'],
  ['--format dot --from 1s', 'no time axis'],
  ['--format dot --focus nothing', 'no vertex named "nothing"'],
])('%s is refused in one line, and writes nothing', async ([flags, cause], { workspace }) => {
  const { status, stderr } = await exportOf(
    'tf-1.15-failure',
    `${flags} --output ${join(workspace.folder, 'out')}`,
  )
  expect(status).toBe(2)
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(cause!)])
  expect(readdirSync(workspace.folder).filter((name) => name !== 'cache')).toEqual([])
})

test.for([
  ['an error', { error: 'it refused marmalade' }],
  ['a key', { name: 'aws_instance.web["marmalade"]' }],
] as const)(
  'a report drops a secret from %s, though only a TRACE line gives it away',
  async ([, shown], { workspace }) => {
    const giveaway = {
      level: 'TRACE',
      from: 'logger',
      text: 'Read',
      fields: { password: 'marmalade' },
    } as const
    const messages = failedApply({ ...shown, work: [giveaway] })
    if ('name' in shown) {
      const completion = (name: string) => ({
        level: 'TRACE',
        text: `vertex ${JSON.stringify(name)}: visit complete`,
      })
      messages.splice(-3, 3, completion(shown.name), completion('root'))
    }
    const { stdout } = await walkscope(['report', workspace.write('a.log', logOf('text 1.15', messages))])
    expect(stdout).toContain('REDACTED-SECRET-1')
    expect(stdout).not.toContain('marmalade')
  },
)

test.for(['compare - other.log --format svg --output a.log < a.log', 'report a.log >> a.log'])(
  '%s leaves the log as it is',
  async (line, { workspace }) => {
    const log = fixtureBytes('tf-1.15-cycle')
    const path = workspace.write('a.log', log)
    workspace.write('other.log', log)
    const command = `"${process.execPath}" "${LAUNCHER}" ${line}`
    const { status, stderr } = await outcomeOf(spawn(command, { cwd: workspace.folder, shell: true }))
    expect([status, stderr]).toEqual([2, expect.stringContaining('is the log itself')])
    expect(readFileSync(path).equals(log)).toBe(true)
  },
)

test('compare pairs a Terragrunt run with a run of the same unit', async () => {
  const path = fixturePath('terragrunt-1.0-run-all')
  const { before, after } = JSON.parse(
    (await walkscope(['compare', path, path, '--after-run', '2', '--json'])).stdout,
  )
  expect(before.unit).toEqual(expect.any(String))
  expect(before.unit).toBe(after.unit)
})
