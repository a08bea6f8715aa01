import { describe, expect, it } from 'vitest'
import { head, lastRun, lastWalk, log, named, seconds, statuses } from './log-text'

/** A walk's first lines to 0.11. Each vertex is its name and then what it depends on. */
function walking(operation: string, ...vertices: string[][]) {
  const dump = vertices.map((names) => `${names.join('\n  ')}\n`).join('')
  return (
    log`
    00:00 [TRACE] Graph after step *terraform.TransitiveReductionTransformer:

  ` +
    dump +
    log`
    00:00 [DEBUG] Starting graph walk: walk${operation}
  `
  )
}

const enters = (at: string, name: string, path = 'root') => log`
  ${at} [DEBUG] vertex '${path}.${name}': walking
  ${at} [DEBUG] vertex '${path}.${name}': evaluating
  ${at} [TRACE] [walkApply] Entering eval tree: ${name}
`

describe('to 0.11', () => {
  it('the queue is simulated, and marked so', () => {
    const walk = lastWalk(
      head('0.11.14', 'apply', '-parallelism', '1') +
        walking('Apply', ['a_b.x'], ['a_b.y'], ['a_b.z']) +
        ['a_b.x', 'a_b.y', 'a_b.z'].map((name) => enters('00:01', name)).join('') +
        log`
        00:04 [TRACE] [walkApply] Exiting eval tree: a_b.x
        00:05 [DEBUG] apply: a_b.z: executing Apply
        00:07 [TRACE] [walkApply] Exiting eval tree: a_b.z
        00:09 [TRACE] [walkApply] Exiting eval tree: a_b.y
      `,
    )
    expect(walk.vertices.map(seconds)).toEqual([
      [1, 1, 4],
      [1, 7, 9],
      [1, 4, 7],
    ])
    expect(walk.vertices.map(({ inferred }) => inferred)).toEqual([false, true, true])
    expect(walk).toMatchObject({ state: 'done', tickMs: 1000 })
  })

  it('a parent ends with its last child, whose path is doubled', () => {
    const walk = lastWalk(
      head('0.9.1', 'plan') +
        walking('Plan', ['module.vpc.a_b.x']) +
        enters('00:01', 'module.vpc.a_b.x') +
        log`
        00:01 [TRACE] [walkPlan] Exiting eval tree: module.vpc.a_b.x
        00:01 [DEBUG] vertex 'root.module.vpc.a_b.x': expanding/walking dynamic subgraph
      ` +
        enters('00:01', 'module.vpc.a_b.x[0]', 'root.vpc') +
        log`
        00:06 [TRACE] [walkPlan] Exiting eval tree: module.vpc.a_b.x[0]
      `,
    )
    const [parent, child] = walk.vertices
    expect(child).toMatchObject({ address: 'module.vpc.a_b.x[0]', parentId: 0, durationMs: 5000 })
    expect(parent).toMatchObject({ role: 'expander', durationMs: 0, completeMs: child!.endMs })
  })

  it('0.7 quotes nothing, and leaves the module out of an instance', () => {
    const walk = lastWalk(
      head('0.7.4', 'apply') +
        walking('Apply', ['module.vpc.a_b.x']) +
        log`
        00:01 [DEBUG] vertex root.module.vpc.a_b.x: walking
        00:01 [DEBUG] vertex root.module.vpc.a_b.x: expanding/walking dynamic subgraph
        00:01 [DEBUG] vertex root.vpc.a_b.x #1: walking
        00:01 [DEBUG] vertex root.vpc.a_b.x #1: evaluating
        00:01 [TRACE] [walkApply] Entering eval tree: a_b.x #1
        00:03 [TRACE] [walkApply] Exiting eval tree: a_b.x #1
      `,
    )
    expect(walk.vertices[1]).toMatchObject({ address: 'module.vpc.a_b.x[1]', parentId: 0, durationMs: 2000 })
  })

  it('an error is not pinned on a vertex whose dependent went ahead, and 0.8 skips in silence', () => {
    const walk = lastWalk(
      head('0.8.8', 'apply') +
        walking('Apply', ['a_b.after', 'a_b.good'], ['a_b.bad'], ['a_b.good'], ['a_b.victim', 'a_b.bad']) +
        enters('00:01', 'a_b.good') +
        enters('00:01', 'a_b.bad') +
        log`
        00:02 [ERROR] root: eval: *terraform.EvalApplyPost, err: 1 error(s) occurred:

        * quota exceeded
        00:02 [TRACE] [walkApply] Exiting eval tree: a_b.good
        00:02 [TRACE] [walkApply] Exiting eval tree: a_b.bad
        00:02 [DEBUG] vertex 'root.a_b.after': walking
      `,
    )
    expect(statuses(walk)).toEqual({
      'a_b.after': 'done',
      'a_b.bad': 'failed',
      'a_b.good': 'done',
      'a_b.victim': 'skipped',
    })
    expect(named(walk, 'a_b.bad').diagnostics).toMatchObject([{ summary: 'quota exceeded' }])
  })

  it('a validation warning cuts the tree short and fails nothing', () => {
    const run = lastRun(
      head('0.11.7', 'validate') +
        walking('Validate', ['a_b.x'], ['root', 'a_b.x']) +
        enters('00:01', 'a_b.x') +
        log`
        00:01 [TRACE] root: eval: *terraform.EvalValidateResource
        00:01 [ERROR] root: eval: *terraform.EvalValidateResource, err: Warnings: [deprecated]. Errors: []
        00:01 [ERROR] root: eval: *terraform.EvalSequence, err: Warnings: [deprecated]. Errors: []
        00:01 [TRACE] [walkValidate] Exiting eval tree: a_b.x
        00:01 [TRACE] vertex 'root.root': walking
      `,
    )
    expect(run.outcome).toBe('success')
    expect(run.walks[0]!.vertices[0]).toMatchObject({
      status: 'done',
      steps: [{ name: 'EvalValidateResource', certain: true, cutShortBy: 'warning' }],
      diagnostics: [{ severity: 'warning' }],
    })
  })

  it('a shadow walk is marked, and does not decide the outcome', () => {
    const run = lastRun(
      head('0.8.1', 'apply') +
        walking('Apply', ['a_b.x']) +
        enters('00:01', 'a_b.x') +
        log`
        00:02 [TRACE] [walkApply] Exiting eval tree: a_b.x
        00:02 [INFO] Starting shadow graph walk: walkApply
      ` +
        enters('00:02', 'a_b.x'),
    )
    expect(run.walks.map(({ shadow, buildId }) => [shadow, buildId])).toEqual([
      [false, 1],
      [true, 1],
    ])
    expect(run.outcome).toBe('success')
  })

  it('TRACE lines that leak through a lower level make nothing look stuck', () => {
    const run = lastRun(
      head('0.11.7', 'apply') +
        log`
        00:00 [DEBUG] Starting graph walk: walkApply
        00:01 [DEBUG] apply: a_b.x.0: executing Apply
        00:01 [TRACE] vertex 'root.a_b.y': walking
        00:01 [TRACE] [walkApply] Entering eval tree: a_b.y
        00:09 [ERROR] root: eval: *terraform.EvalApplyPost, err: 1 error(s) occurred:

        * a_b.x.0: quota exceeded
      `,
    )
    expect([run.detail, run.outcome]).toEqual(['debug', 'error'])
    expect(run.walks[0]!.vertices).toMatchObject([
      { address: 'a_b.x[0]', status: 'failed', durationMs: 8000 },
    ])
  })
})

describe('eval steps of vertices that run together', () => {
  it('go to each in its expected order, and are certain only where no other could take them', () => {
    const walk = lastWalk(
      head('0.11.14', 'plan') +
        walking('Plan', ['a_b.kept'], ['a_b.old (orphan)']) +
        enters('00:01', 'a_b.old (orphan)') +
        enters('00:01', 'a_b.kept') +
        log`
        00:01 [TRACE] root: eval: *terraform.EvalSequence
        00:01 [TRACE] root: eval: *terraform.EvalReadState
        00:01 [TRACE] root: eval: *terraform.EvalDiffDestroy
        00:01 [TRACE] root: eval: *terraform.EvalInterpolate
        00:01 [TRACE] root: eval: *terraform.EvalCheckPreventDestroy
      `,
    )
    const steps = (name: string) =>
      named(walk, name).steps.map((step) => step.name + (step.certain ? '' : '?'))
    expect(steps('a_b.old (orphan)')).toEqual([
      'EvalReadState?',
      'EvalDiffDestroy',
      'EvalCheckPreventDestroy?',
    ])
    expect(steps('a_b.kept')).toEqual(['EvalInterpolate'])
  })
})
