import { closingQuote } from '../../syntax/quoting'
import { typeName, unquote } from './go-text'
import { PrefixTable } from '../../syntax/prefix-table'

export type VertexEventKind =
  | 'added'
  | 'edge'
  | 'waiting'
  | 'got-dep'
  | 'ready'
  | 'evaluating'
  | 'enter-tree'
  | 'exit-tree'
  | 'expanding'
  | 'entering'
  | 'subgraph-done'
  | 'subgraph-failed'
  | 'complete'
  | 'complete-failed'
  | 'skipped'
  | 'error'

export interface VertexEvent {
  kind: VertexEventKind
  name: string
  /** The Go type, the dependency, the error's text or the walk's name, by kind. Else empty. */
  detail: string
  /** Up to 0.11: `name` starts with the path of the vertex's graph. */
  pathed: boolean
}

type Ending = [text: string, kind: VertexEventKind]

export const STARTING_WALK = 'Starting graph walk: '
export const EXPANDING = ': expanding dynamic subgraph'
export const STARTING_VISIT = ': starting visit ('
/** In newer versions each vertex says this, which its name tells too. */
export const PLACING_IN_MODULE = /^vertex "[^"\\]*(?:\\.[^"\\]*)*": (?:belongs|does not belong) to /
const VERTEX = 'vertex '
const DAG = 'dag/walk: '

const AFTER_NAME = tableOf([
  [STARTING_VISIT, 'ready'],
  [': visit complete, with errors', 'complete-failed'],
  [': visit complete', 'complete'],
  [': expanding dynamic', 'expanding'],
  [': entering ', 'entering'],
  [': dynamic subgraph completed', 'subgraph-done'],
  [': static subgraph completed', 'subgraph-done'],
  [': dynamic subgraph encountered', 'subgraph-failed'],
  [': static subgraph encountered', 'subgraph-failed'],
  [': failed expanding', 'subgraph-failed'],
])
const PATHED_ENDINGS: Ending[] = [
  [': walking', 'ready'],
  [': evaluating', 'evaluating'],
  [': expanding/walking dynamic subgraph', 'expanding'],
  [': walking subgraph', 'expanding'],
]
const PAIRS: Ending[] = [
  [' is waiting for ', 'waiting'],
  [', waiting for: ', 'waiting'],
  [', got dep: ', 'got-dep'],
  [' waiting on ', 'edge'],
]
const BETWEEN_NAMES = tableOf(PAIRS)
const DAG_OPENINGS: Ending[] = [
  ['upstream of ', 'skipped'],
  ['upstream errored, not walking ', 'skipped'],
  ['added new vertex: ', 'added'],
]
const EVAL_TREE = /^(?:\[(walk\w{1,30})\] )?(Entering|Exiting) eval tree: /

/** Reads a message that starts with `vertex `. */
export function parseVertexLine(message: string): VertexEvent | null {
  if (message[VERTEX.length] !== '"') return parseUnquoted(message)
  const close = closingQuote(message, VERTEX.length)
  const rest = close + 1
  if (message[rest] !== ':') return parsePair(message, VERTEX.length, close) ?? parseFailure(message, close)
  const ending = AFTER_NAME.find(message, rest)
  if (!ending) return null
  const goType = ending.kind === 'ready' ? typeName(message.slice(rest + ending.prefix.length, -1)) : ''
  return event(ending.kind, unquote(message, VERTEX.length, close), goType)
}

/** Reads a message that starts with `dag/walk: `. Its `visiting` and `walking` lines are said again by the vertex. */
export function parseDagLine(message: string): VertexEvent | null {
  const open = message.indexOf('"', DAG.length)
  if (open < 0) return null
  const close = closingQuote(message, open)
  const pair = parsePair(message, open, close)
  if (pair) return pair
  const opening = DAG_OPENINGS.find(([text]) => message.startsWith(text, DAG.length))
  return opening ? event(opening[1], unquote(message, open, close)) : null
}

export function parseEvalTreeLine(message: string): VertexEvent | null {
  const [opening, walkName = '', verb] = EVAL_TREE.exec(message) ?? []
  if (opening === undefined) return null
  return event(verb === 'Entering' ? 'enter-tree' : 'exit-tree', message.slice(opening.length), walkName)
}

function parsePair(message: string, open: number, close: number): VertexEvent | null {
  const pair = BETWEEN_NAMES.find(message, close + 1)
  if (!pair) return null
  const second = close + 1 + pair.prefix.length
  const secondClose = closingQuote(message, second)
  // A line that was cut short names no vertex.
  if (secondClose === message.length) return null
  return event(pair.kind, unquote(message, open, close), unquote(message, second, secondClose))
}

function parseFailure(message: string, close: number): VertexEvent | null {
  const name = unquote(message, VERTEX.length, close)
  const rest = message.slice(close + 1)
  if (rest.startsWith(' error:')) return event('error', name, rest.slice(' error:'.length).trim())
  return rest.startsWith(' panicked') ? event('error', name, 'panicked') : null
}

/** Up to 0.11 a path and name stand in single quotes, and up to 0.7.7 nothing is quoted. */
function parseUnquoted(message: string): VertexEvent | null {
  for (const [text, kind] of PATHED_ENDINGS) {
    if (!message.endsWith(text)) continue
    const quote = message[VERTEX.length] === "'" ? 1 : 0
    const name = message.slice(VERTEX.length + quote, -text.length - quote)
    return name.startsWith('root.') ? { kind, name, detail: '', pathed: true } : null
  }
  for (const [text, kind] of PAIRS) {
    const at = message.indexOf(text)
    if (at > 0) return event(kind, message.slice(VERTEX.length, at), message.slice(at + text.length))
  }
  return null
}

function event(kind: VertexEventKind, name: string, detail = ''): VertexEvent {
  return { kind, name, detail, pathed: false }
}

function tableOf(endings: Ending[]): PrefixTable<{ prefix: string; kind: VertexEventKind }> {
  return new PrefixTable(endings.map(([prefix, kind]) => ({ prefix, kind })))
}
