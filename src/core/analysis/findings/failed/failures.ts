import type { Crash, Diagnostic, Run, Vertex, Walk } from '../../../model'
import { headlineOf } from './error-text'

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
  /execution halted|context cancell?ed|operation cancell?ed|interrupted|provisioner|running command|signal: (?:interrupt|killed)|Request cancelled/i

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
        line: arisenAt(vertex, errors[0], walk),
      }
    })
}

function arisenAt(vertex: Vertex, error: Diagnostic | undefined, walk: Walk): number {
  const endLine = vertex.endLine ?? vertex.completeLine
  if (!error) return endLine ?? walk.lastLine
  return error.source === 'terminal' ? (endLine ?? error.line) : error.line
}

export function realCrashes(run: Run): Crash[] {
  return run.incidents.crashes.filter(({ kind }) => kind !== 'sigquit')
}

/** An error, with the line at which it arose. Attached terminal output tells it much later. */
type Arisen = Pick<Failure, 'error' | 'line'>

/** Whether an error only tells that a crash took the work with it. */
export function followsCrash({ error }: Arisen, run: Run): boolean {
  return realCrashes(run).length > 0 && (error === null || LOST_PLUGIN.test(openingOf(error)))
}

/** Whether an error only tells that work was called off. An interrupt also ends a provisioner's command. */
export function followsInterrupt({ error, line }: Arisen, { incidents }: Run): boolean {
  return (
    line >= (incidents.interrupt?.line ?? Infinity) && (error === null || CANCELLED.test(openingOf(error)))
  )
}

/** "x.a: its error", where old versions' errors already start with the address. */
export function failureInWords({ vertex, error }: Failure): string {
  const headline = error && headlineOf(error)
  if (headline === null) return vertex.name
  return headline.startsWith(`${vertex.name}: `) ? headline : `${vertex.name}: ${headline}`
}

function openingOf({ summary, detail }: Diagnostic): string {
  return `${summary.slice(0, 2000)} ${detail.slice(0, 2000)}`
}
