import { describe, expect, test } from 'vitest'
import { diagnostic, findingOf, findingsOf, kindsOf, moment, walkOf } from './made-run'

describe('orphans', () => {
  const plan = walkOf(
    {
      'x.old (orphan)': { at: [0, 1] },
      'x.pool (expand)': { at: [0, 0] },
      'x.pool[2] (orphan)': { at: [0, 1], parent: 'x.pool (expand)' },
    },
    { operation: 'plan' },
  )

  test('are listed with their reason and what removed them', () => {
    const apply = walkOf({ 'x.old (destroy)': { at: [2, 3] } }, { id: 2 })
    expect(findingOf('orphans', { walks: [plan, apply] })?.folded[0]?.items).toEqual([
      'x.old: its block is gone; removed by x.old (destroy)',
      'x.pool[2]: count or for_each no longer includes it',
    ])
  })

  test('do not include a data source', () => {
    expect(
      kindsOf({ walks: [walkOf({ 'data.x.a (orphan)': { at: [0, 1] } }, { operation: 'plan' })] }),
    ).toEqual([])
  })
})

describe('replacements', () => {
  test('are told with their order', () => {
    const apply = walkOf({
      'x.a (destroy)': { at: [0, 1] },
      'x.a': { at: [2, 3] },
      'x.b': { at: [0, 1] },
      'x.b (destroy deposed 0a1b2c3d)': { at: [2, 3] },
    })
    expect(findingOf('replacements', { walks: [apply] })?.detail).toMatch(
      /Destroyed first.*x\.a\. Created before.*x\.b\./,
    )
  })

  test('are not a plain destroy, nor an update beside a leftover deposed object', () => {
    const apply = walkOf({
      'x.a (destroy)': { at: [0, 1] },
      'x.b': { at: [0, 1], action: 'update' },
      'x.b (destroy deposed 0a1b2c3d)': { at: [2, 3] },
    })
    expect(kindsOf({ walks: [apply] })).toEqual([])
  })
})

test('a logged warning is told only if it recurs', () => {
  const logged = (count: number) => ({
    incidents: { warnings: [{ ...moment(1), message: 'Output interpolation "a" failed', count }] },
  })
  expect(findingOf('repeated-warning', logged(6))?.title).toBe('An interpolation failed 6 times')
  expect(kindsOf(logged(1))).toEqual([])
})

test('a validation warning is not a failure', () => {
  const diagnostics = [diagnostic(1, '"size" is deprecated', { severity: 'warning' })]
  expect(findingsOf({ walks: [walkOf({ 'x.a': { at: [0, 1], diagnostics } })] })).toMatchObject([
    { kind: 'warning', vertices: ['x.a'], detail: '"size" is deprecated' },
  ])
})

test("a shadow walk's errors raise no alarm, and its time is not work", () => {
  const walks = [walkOf({ 'x.a': { at: [0, 9000], status: 'failed' } }, { shadow: true })]
  const shadowErrors = [{ ...moment(1), message: 'diffs differ' }]
  expect(findingsOf({ walks, outcome: 'unknown', incidents: { shadowErrors } })).toMatchObject([
    { kind: 'shadow', severity: 'info' },
  ])
  expect(kindsOf({ walks, outcome: 'unknown' })).toEqual([])
})
