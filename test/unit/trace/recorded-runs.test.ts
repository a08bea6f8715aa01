import { describe, expect, it } from 'vitest'
import { concurrencyOf, type Run } from '../../../src/core/model'
import { LogParser } from '../../../src/core/trace/log-parser'
import { fixtureBytes, fixtureNames, fixtureTruth } from '../../support/fixtures'
import { parse } from './log-text'

const MORE_RUNS = [
  'tf-0.11-destroy',
  'tf-0.12-failmany',
  'tf-0.12-hangqueue',
  'tf-0.13-modules',
  'tf-1.10-destroy',
  'tofu-hangqueue',
]
const NAMES = [
  ...fixtureNames().filter((name) => !name.includes('-failure-')),
  ...MORE_RUNS.map((name) => `more-runs/${name}`),
]
/** Terraform's own work around the shell command that stamped the truth. */
const OVERHEAD_MS = 250

describe.each(NAMES)('%s', (name) => {
  const truth = fixtureTruth(name)
  const { runs } = parse(fixtureBytes(name))
  const run = runs.at(-1)!
  const vertices = run.walks.at(-1)?.vertices ?? []
  const withStatus = (status: string) =>
    vertices.flatMap((vertex) => (vertex.status === status ? (vertex.address ?? []) : [])).sort()

  it('has its runs, outcome and statuses', () => {
    if (truth.commands) expect(runs.map(({ command }) => command)).toEqual(truth.commands)
    if (truth.units) expect([...new Set(runs.map(({ unit }) => unit))].sort()).toEqual(truth.units)
    if (truth.parallelism)
      expect(run).toMatchObject({ version: truth.version, parallelism: truth.parallelism })
    expect(run.outcome).toBe(truth.level === 'DEBUG' ? 'unknown' : truth.outcome)
    if (truth.failed)
      expect([withStatus('failed'), withStatus('skipped')]).toEqual([
        truth.failed.sort(),
        truth.skipped.sort(),
      ])
    if (truth.outcome === 'incomplete')
      expect([withStatus('running'), withStatus('waiting')]).toEqual([truth.stuck, truth.neverStarted])
  })

  const work = Object.entries<{ startMs: number; endMs: number | null }>(truth.work ?? {})
  if (work.length > 0)
    it('has the times at which its resources really worked', () => {
      const toleranceMs = OVERHEAD_MS + (truth.level === 'UI' || truth.version?.startsWith('0.') ? 1000 : 0)
      const expectNear = (ms: number | null, realMs: number) =>
        expect(Math.abs(ms! - realMs)).toBeLessThan(toleranceMs)
      for (const [address, real] of work) {
        const vertex = vertices.find((other) => other.address === address)!
        if (truth.level === 'UI') expectNear(vertex.durationMs, real.endMs! - real.startMs)
        else expectNear(vertex.startMs, real.startMs)
        if (real.endMs !== null && !['UI', 'DEBUG'].includes(truth.level))
          expectNear(vertex.endMs, real.endMs)
      }
    })

  if (run.detail === 'trace')
    it('keeps to its slots and its edges', () => {
      for (const { parallelism, walks } of runs)
        for (const walk of walks) {
          const instances = walk.vertices.filter(({ role }) => role === 'instance')
          expect(concurrencyOf(instances, 'order').peakRunning).toBeLessThanOrEqual(parallelism!)
          const early = walk.vertices.filter(
            ({ readyLine, dependsOn }) =>
              readyLine && dependsOn.some((id) => !(walk.vertices[id]!.completeLine! < readyLine)),
          )
          expect(early).toEqual([])
        }
    })
})

describe.each([
  'tf-0.11-lifecycle',
  'tf-0.12-failure',
  'tf-1.15-sigquit-mixed',
  'tf-1.15-slow-ui',
  'terragrunt-1.0-run-all',
])('%s', (name) => {
  const bytes = fixtureBytes(name)
  const whole = parse(bytes)

  it.each([1, 61, 4096])('reads the same in chunks of %i bytes', (chunkSize) => {
    expect(parse(bytes, { chunkSize })).toEqual(whole)
  })

  it('is not disturbed by snapshots, and does not change those taken', () => {
    const parser = new LogParser()
    const taken: [Run[], string][] = []
    const step = Math.ceil(bytes.length / 40)
    for (let at = 0; at < bytes.length; at += step) {
      parser.push(bytes.subarray(at, at + step))
      const snapshot = parser.snapshot()
      taken.push([snapshot, JSON.stringify(snapshot)])
    }
    parser.end()
    expect(parser.takeFinishedRuns()).toEqual(whole.runs)
    expect(taken.filter(([snapshot, json]) => JSON.stringify(snapshot) !== json)).toEqual([])
  })
})
