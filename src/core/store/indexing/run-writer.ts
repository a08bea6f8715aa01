import { analyzeRun } from '../../analysis/analyze-run'
import type { Build, Run, RunId, Walk, WalkAnalysis, WalkSummary } from '../../model'
import type { DatabaseWriter } from '../database/database-writer'
import { deleteRunRows, deleteWalkRows, insertRunRows, insertWalkRows } from './table-rows'

const DETAIL_KEYS = ['steps', 'diagnostics', 'lines', 'wait']

/** Analyses runs and stores them. A run that is still being read is stored again and again. */
export class RunWriter {
  /** The unfinished runs, as they were last stored. */
  private readonly drafts = new Map<RunId, Run>()

  constructor(private readonly database: DatabaseWriter) {}

  saveFinished(run: Run): void {
    this.removeDraft(run.id, [])
    this.save(run, null, false)
  }

  /** `runs` are all that are unfinished. */
  saveDrafts(runs: readonly Run[]): void {
    const current = new Set(runs.map((run) => run.id))
    for (const id of this.drafts.keys()) if (!current.has(id)) this.removeDraft(id, [])
    for (const run of runs) {
      const previous = this.drafts.get(run.id) ?? null
      this.removeDraft(run.id, run.walks)
      this.save(run, previous, true)
      this.drafts.set(run.id, {
        ...run,
        walks: [...run.walks],
        builds: run.builds.map((build) => ({ ...build })),
      })
    }
  }

  /** Other documents are only ever reached through a summary, and are replaced along with it. */
  private removeDraft(runId: RunId, unchanged: readonly Walk[]): void {
    const draft = this.drafts.get(runId)
    if (!draft) return
    this.drafts.delete(runId)
    this.database.remove('run-summary', runId)
    deleteRunRows(this.database, runId)
    for (const walk of draft.walks) if (!unchanged.includes(walk)) deleteWalkRows(this.database, walk.id)
  }

  private save(run: Run, previous: Run | null, live: boolean): void {
    const { database } = this
    const { walks, builds, calls, providerWaits, diagnostics, incidents, ...outline } = run
    const analysis = analyzeRun(run, { live })
    const walkSummaries = analysis.walks.flatMap((walkAnalysis, at) => {
      const walk = walks[at]
      if (!walk) return []
      if (!previous?.walks.includes(walk)) this.saveWalk(run.id, walk, walkAnalysis)
      return summarize(run.id, walk, walkAnalysis)
    })
    const buildOutlines = builds.map(({ graph, ...build }) => {
      if (graph !== previous?.builds.find(({ id }) => id === build.id)?.graph) this.saveGraph(build.id, graph)
      return build
    })
    database.put('run-summary', run.id, {
      ...outline,
      walks: walkSummaries,
      builds: buildOutlines,
      findings: analysis.findings,
      callCount: calls.length,
    })
    database.put('run-details', run.id, { providerWaits, diagnostics, incidents })
    database.put('overview', run.id, analysis.overview)
    database.putList('calls', run.id, calls)
    insertRunRows(database, run, analysis.findings)
  }

  private saveWalk(runId: RunId, walk: Walk, analysis: WalkAnalysis): void {
    const outlineKeys = Object.keys(walk.vertices[0] ?? {}).filter((key) => !DETAIL_KEYS.includes(key))
    this.database.putList('vertex-outlines', walk.id, walk.vertices, outlineKeys)
    this.database.putList('vertex-details', walk.id, walk.vertices, DETAIL_KEYS)
    this.database.put('walk-analysis', walk.id, analysis)
    insertWalkRows(this.database, runId, walk, analysis)
  }

  private saveGraph(buildId: Build['id'], graph: Build['graph']): void {
    if (graph) this.database.putList('graph-nodes', buildId, graph.nodes)
    else this.database.remove('graph-nodes', buildId)
  }
}

function summarize(runId: RunId, { vertices, ...outline }: Walk, analysis: WalkAnalysis): WalkSummary {
  return {
    ...outline,
    runId,
    vertexCount: vertices.length,
    instanceCount: vertices.reduce((count, vertex) => count + Number(vertex.role === 'instance'), 0),
    peakRunning: analysis.peakRunning,
    projections: analysis.projections,
  }
}
