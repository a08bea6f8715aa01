import { expect, test } from 'vitest'
import { analyzeRun } from '../../../src/core/analysis/analyze-run'
import { textReport } from '../../../src/core/export/text-report'
import type { Run, WalkData } from '../../../src/core/model'
import { diagnostic, runOf, walkOf } from './made-run'

function reportOf(runs: Run[], options = {}) {
  const walks = new Map<number, WalkData>()
  const summaries = runs.map((run) => {
    const analysis = analyzeRun(run)
    const own = run.walks.map((walk, at) => ({
      ...{ ...walk, ...analysis.walks[at]!, runId: run.id },
      ...{ vertexCount: walk.vertices.length, instanceCount: walk.vertices.length },
      vertices: walk.vertices.map((vertex) => ({ ...vertex, slackMs: null, releasedBy: null })),
    }))
    for (const walk of own) walks.set(walk.id, walk)
    return { ...run, walks: own, findings: analysis.findings, callCount: 0 }
  })
  const log = {
    fileName: 'run.log',
    sizeBytes: 2000,
    lineCount: 20,
    complete: true,
    notices: ['Colour was removed.'],
  }
  return textReport({ ...log, runs: summaries }, (id) => walks.get(id)!, options)
}

const SLOW = runOf({
  walks: [walkOf({ 'x.a': { at: [0, 4000] }, 'x.b': { readyMs: 4000, at: [4500, 9000], after: ['x.a'] } })],
})

test('a report gives the findings, the walks, the slowest resources and the notices', () => {
  expect(reportOf([SLOW], { columns: 80 })).toMatchInlineSnapshot()
})

test('of several runs, one with nothing to tell has only its row', () => {
  const report = reportOf([runOf({ command: 'init' }), { ...SLOW, id: 2 }])
  expect(report).toMatch(/^ +1 +init .* succeeded/m)
  expect(report).not.toContain('Run 1:')
  expect(report).toContain('Run 2:')
})

test('text is cleaned before it is wrapped, and is coloured only on request', () => {
  const run = runOf({
    outcome: 'error',
    diagnostics: [diagnostic(1, 'Denied', { detail: `${'word '.repeat(7)}open sesame` })],
  })
  const report = reportOf([run], { columns: 50, clean: (text: string) => text.replace('open sesame', '***') })
  expect(report).not.toContain('sesame')
  expect(report).not.toContain('\x1b')
  expect(reportOf([run], { color: true })).toContain('\x1b[31m')
})
