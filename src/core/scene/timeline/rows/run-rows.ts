import { formatMeasured, type BuildOutline, type RunSummary, type Span } from '../../../model'
import { plainExtent, UNMARKED, type Bar } from '../data/bar'
import { intervalOf, lifeOf, type Section, type Timeline } from '../data/timeline'
import { foldOf, type RowOptions } from './options'
import { barRow, type Row } from './row'

/** Gives the rows of a walk's vertices. */
type VertexRows = (section: Section, depth: number) => Row[]

/** A walk with more resources than this starts folded. */
const MOST_UNFOLDED = 50

/** Each run's builds and walks in the log's order, under a heading where there are several runs. */
export function runRows(timeline: Timeline, options: RowOptions, vertexRows: VertexRows): Row[] {
  return timeline.runs.flatMap((run) => {
    if (timeline.scope === 'run') return phaseRows(timeline, run, 0, options, vertexRows)
    const name = [run.unit ?? `run ${run.id}`, run.command].filter(Boolean).join(' ')
    const failed = run.outcome === 'error' || run.outcome === 'crash'
    const bar = phaseBar(timeline, name, run, { tone: failed ? 'failed' : 'running' })
    const phases = phaseRows(timeline, run, 1, options, vertexRows)
    const fold = phases.length > 0 ? foldOf(options, `run ${run.id}`, false) : null
    const row = barRow('phase', { ...bar, walkId: run.walks.at(-1)?.id ?? null }, 0, fold)
    return fold?.open ? [row].concat(phases) : row
  })
}

function phaseRows(
  timeline: Timeline,
  run: RunSummary,
  depth: number,
  options: RowOptions,
  vertexRows: VertexRows,
): Row[] {
  const builds = run.builds.map((build) => ({
    line: build.firstLine,
    rows: buildRows(timeline, build, depth, options),
  }))
  const sections = timeline.sections.filter(({ walk }) => walk.runId === run.id)
  const longestMs = Math.max(...sections.map(({ walk }) => walk.elapsedMs ?? 0))
  const walks = sections.map((section) => {
    const { walk } = section
    const bar = phaseBar(timeline, `${walk.operation} walk${walk.shadow ? ' (shadow)' : ''}`, lifeOf(walk), {
      tone: walk.state === 'failed' ? 'failed' : walk.shadow ? 'bookkeeping' : 'running',
      open: walk.state === 'unfinished',
      inferred: walk.inferred,
      walkId: walk.id,
    })
    const unfolded =
      !walk.shadow && (walk.elapsedMs ?? 0) === longestMs && walk.instanceCount <= MOST_UNFOLDED
    const fold = walk.vertexCount > 0 ? foldOf(options, `walk ${walk.id}`, unfolded) : null
    const row = barRow('phase', bar, depth, fold)
    return { line: walk.firstLine, rows: fold?.open ? [row].concat(vertexRows(section, depth + 1)) : [row] }
  })
  return [...builds, ...walks].sort((a, b) => a.line - b.line).flatMap(({ rows }) => rows)
}

function buildRows(timeline: Timeline, build: BuildOutline, depth: number, options: RowOptions): Row[] {
  const name = ['build', build.operation, 'graph'].filter(Boolean).join(' ')
  const bar = phaseBar(timeline, name, build, build.state === 'failed' ? { tone: 'failed' } : {})
  const fold = build.steps.length > 0 ? foldOf(options, `build ${build.id}`, false) : null
  const steps = (fold?.open ? build.steps : []).map((step) =>
    barRow('phase', phaseBar(timeline, step.transformer, step), depth + (step.nested ? 2 : 1)),
  )
  return [barRow('phase', bar, depth, fold), ...steps]
}

function phaseBar({ locate, axis, live }: Timeline, name: string, span: Span, marks: Partial<Bar> = {}): Bar {
  const interval = intervalOf(span, locate)
  const facts = [
    marks.tone === 'failed' && 'failed',
    marks.open && (live ? 'running' : 'never ended'),
    span.startMs !== null && span.endMs !== null && formatMeasured(span.endMs - span.startMs, axis.tickMs),
  ]
  return {
    ...UNMARKED,
    name,
    extent: interval && plainExtent(interval.from, interval.to),
    tone: 'bookkeeping',
    note: facts.filter(Boolean).join(' · ') || 'time not logged',
    line: span.firstLine,
    ...marks,
  }
}
