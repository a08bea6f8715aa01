import { describe, expect, it } from 'vitest'
import { fixtureBytes } from '../../support/fixtures'
import { lastRun, lastWalk, log, named, parse, statuses } from './log-text'

const PLAN = log`
  a_b.old: Refreshing state... [id=1]

  Terraform will perform the following actions:

    # a_b.old must be replaced
    # a_b.later["x: y"] will be created

  Plan: 2 to add, 0 to change, 1 to destroy.
`
const APPLYING = log`
  a_b.old: Destroying... [id=1]
  a_b.old: Still destroying... [id=1, 01m00s elapsed]
  a_b.old: Destruction complete after 1m4s
  a_b.old: Creating...
  a_b.old: Provisioning with 'local-exec'...
  a_b.old (local-exec): Error: this is the command's own
`
const FAILURE = log`
  ╷
  │ Error: local-exec provisioner error
  │ 
  │   with a_b.old,
  │   on main.tf line 3, in resource "a_b" "old":
  │ 
  │ exit status 1
  ╵
`

describe('terminal output', () => {
  it('shows a replacement as two vertices, with durations and no clock', () => {
    const run = lastRun(PLAN + APPLYING)
    expect(run).toMatchObject({
      tool: 'terraform',
      command: 'apply',
      detail: 'terminal',
      outcome: 'incomplete',
    })
    expect(run.walks[1]!.vertices).toMatchObject([
      {
        name: 'a_b.old (destroy)',
        address: 'a_b.old',
        status: 'done',
        durationMs: 64_000,
        startMs: null,
        startLine: 9,
      },
      {
        name: 'a_b.old',
        status: 'running',
        durationMs: null,
        steps: [{ name: 'apply' }, { detail: 'local-exec' }],
      },
      { name: 'a_b.later["x: y"]', status: 'waiting' },
    ])
    expect(named(run.walks[0]!, 'a_b.old').action).toBe('replace')
  })

  it('gives an error to the resource that it names', () => {
    const run = lastRun(PLAN + APPLYING + FAILURE)
    expect(statuses(run.walks[1]!)).toEqual({
      'a_b.old (destroy)': 'done',
      'a_b.old': 'failed',
      'a_b.later["x: y"]': 'skipped',
    })
    expect(named(run.walks[1]!, 'a_b.old').diagnostics).toMatchObject([
      { summary: 'local-exec provisioner error', detail: expect.stringContaining('exit status 1') },
    ])
    expect([run.outcome, run.diagnostics]).toEqual(['error', []])
  })

  it('of 0.11 has its own forms of addresses and errors', () => {
    const walk = lastWalk(log`
      module.m.a_b.x[1]: Creating...
      module.m.a_b.x.1: Still creating... (10s elapsed)

      Error: Error applying plan:

      1 error(s) occurred:

      * module.m.a_b.x[1]: 1 error(s) occurred:

      * a_b.x.1: quota exceeded
    `)
    expect(walk.vertices).toMatchObject([
      {
        address: 'module.m.a_b.x[1]',
        status: 'failed',
        diagnostics: [{ summary: 'a_b.x.1: quota exceeded' }],
      },
    ])
  })

  it('is split into its runs', () => {
    const saved = `${PLAN}\nSaved the plan to: plan.out\n`
    const applied =
      'a_b.x: Creating...\na_b.x: Creation complete after 0s\nApply complete! Resources: 1 added.\n'
    const { runs } = parse(
      `${saved}${applied}Error: Process completed with exit code 1.\n${PLAN}${APPLYING}${FAILURE}`,
    )
    expect(runs.map(({ command, outcome }) => `${command} ${outcome}`)).toEqual([
      'plan success',
      'apply success',
      'apply error',
    ])
  })

  it('starts a new run where a failed change is tried again', () => {
    const retry =
      'a_b.old: Creating...\na_b.old: Creation complete after 2s\nApply complete! Resources: 1 added.\n'
    expect(parse(APPLYING + FAILURE + retry).runs.map(({ outcome }) => outcome)).toEqual(['error', 'success'])
  })

  it.each(['a_b.x.deposed', 'a_b.x (1f2e3d4c)', 'a_b.x (deposed object 1f2e3d4c)'])(
    'knows %s for a deposed object',
    (subject) => {
      const walk = lastWalk(
        `a_b.x: Creating...\n${subject}: Destroying...\na_b.x: Destruction complete after 2s\n`,
      )
      expect(walk.vertices[1]).toMatchObject({
        name: expect.stringContaining('deposed'),
        address: 'a_b.x',
        durationMs: 2000,
      })
    },
  )

  it('takes a CI clock, and corrects stamps that came in a batch', () => {
    const walk = lastWalk(log`
      2024-05-01T09:00:01.0000000Z a_b.x: Creating...
      2024-05-01T09:00:04.1000000Z a_b.x: Creation complete after 3s [id=1]
      2024-05-01T09:01:00.0000000Z a_b.y: Creating...
      2024-05-01T09:01:00.0010000Z a_b.y: Creation complete after 20s [id=2]
      2024-05-01T09:01:00.0020000Z Apply complete! Resources: 2 added, 0 changed, 0 destroyed.
    `)
    expect(
      walk.vertices.map((vertex) => [vertex.endMs! - vertex.startMs!, vertex.durationMs, vertex.inferred]),
    ).toEqual([
      [3100, 3000, false],
      [20_000, 20_000, true],
    ])
  })
})

describe('attached output', () => {
  const attach = (name: string, attached: string) => parse(fixtureBytes(name), { attached })
  const text = (name: string) => fixtureBytes(name).toString()

  it('completes an error, at lines that follow the log’s last', () => {
    const { runs, notices } = attach('tf-1.15-failure', FAILURE.replace('a_b.old', 'terraform_data.database'))
    expect(named(runs[0]!.walks.at(-1)!, 'terraform_data.database').diagnostics).toMatchObject([
      { summary: 'local-exec provisioner error', detail: expect.stringContaining('exit status 1') },
    ])
    expect(notices).toEqual(['The terminal output in output.txt was added to the run.'])
  })

  it('brings the core panic that the log lacks', () => {
    const [run] = attach('tf-1.5-hang', 'panic: boom\n\ngoroutine 1 [running]:\nmain.run(0x1)\n').runs
    expect(run!.outcome).toBe('crash')
    expect(run!.incidents.crashes[0]!.firstLine).toBe(run!.lastLine + 1)
  })

  it.each([
    ['other resources', 'tf-1.15-failure', APPLYING, 'it changes a_b.old, and the logged run does not'],
    [
      'another outcome',
      'tf-1.15-failure',
      text('tf-1.15-slow-ui'),
      'an apply that completed, and the logged run failed',
    ],
    [
      'another version',
      'tf-1.3-slow',
      text('tf-1.15-slow-ui-json'),
      'version 1.15.5, and the log is of 1.3.9',
    ],
    ['another time', 'tf-1.15-slow', text('tf-1.15-slow-ui-json'), 'after the logged run ended'],
    ['log lines of its own', 'tf-1.15-slow', text('tf-1.15-lock-mixed'), 'after the logged run ended'],
    [
      'other durations',
      'tf-1.15-slow',
      text('tf-1.15-slow-ui').replace('after 6s', 'after 50s'),
      'database took 50',
    ],
    ['nothing to add', 'tf-1.15-slow', text('tf-1.15-slow'), 'holds no terminal output'],
  ])('with %s is refused', (_, name, attached, reason) => {
    expect(() => attach(name, attached)).toThrow(reason)
  })
})
