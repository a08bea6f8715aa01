import type { Crash, Diagnostic, Run, Vertex, Walk } from '../../../model'

/** A vertex that failed by itself, not by repeating an error from its subgraph. */
export interface Failure {
  vertex: Vertex
  /** The fullest telling of its error. Null where the log has none. */
  error: Diagnostic | null
  line: number
}

/** What every call in flight gets when its plugin dies. */
const LOST_PLUGIN =
  /unexpected EOF|connection is shut down|Plugin did not respond|Request cancelled|transport is closing|plugin crashed|Plugin error|code = (?:Unavailable|Canceled)/i
const CANCELLED =
  /execution halted|context cancell?ed|operation cancell?ed|interrupted|signal: (?:interrupt|killed)|Request cancelled/i

export function failuresOf(walk: Walk): Failure[] {
  const failed = walk.vertices.filter((vertex) => vertex.status === 'failed')
  const repeaters = new Set(failed.map((vertex) => vertex.parentId))
  return failed
    .filter((vertex) => !repeaters.has(vertex.id))
    .map((vertex) => {
      const errors = vertex.diagnostics.filter(({ severity }) => severity === 'error')
      const error = errors.find(({ detail }) => detail !== '') ?? errors[0] ?? null
      return {
        vertex,
        error,
        line: errors[0]?.line ?? vertex.endLine ?? vertex.completeLine ?? walk.lastLine,
      }
    })
}

export function realCrashes(run: Run): Crash[] {
  return run.incidents.crashes.filter(({ kind }) => kind !== 'sigquit')
}

/** Whether an error only tells that a plugin was gone. */
export function followsCrash(error: Diagnostic | null, run: Run): boolean {
  return realCrashes(run).length > 0 && (error === null || LOST_PLUGIN.test(openingOf(error)))
}

/** Whether an error only tells that work was called off. */
export function followsInterrupt(error: Diagnostic | null, { incidents }: Run): boolean {
  if (incidents.interrupt === null) return false
  return error === null || (error.line >= incidents.interrupt.line && CANCELLED.test(openingOf(error)))
}

function openingOf({ summary, detail }: Diagnostic): string {
  return `${summary.slice(0, 2000)} ${detail.slice(0, 2000)}`
}
