import { create } from 'zustand'
import type { LineNumber, SearchBatch, SearchRequest } from '../../core/model'
import { bridge } from '../data/bridge'
import { messageOf, onOtherLog } from '../data/window-state'
import { useWorkspace } from '../state/workspace'
import { patternOf } from './matches'

export interface LogSearch {
  request: SearchRequest | null
  state: 'running' | 'done' | 'stopped' | 'failed'
  error: string | null
  /** Grows in place, as there can be millions: watch `count`. */
  lines: LineNumber[]
  count: number
  fractionDone: number
  /** The index in `lines` of the match that was shown last. */
  shown: number
  /** Marks the matched text in a line. Null where running it could freeze the page. */
  pattern: RegExp | null
}

/** The user's own expression runs in the page only once it has proved this quick on the whole log. */
const TRUSTED_WITHIN_MS = 5000

const NO_SEARCH: LogSearch = {
  request: null,
  state: 'done',
  error: null,
  lines: [],
  count: 0,
  fractionDone: 0,
  shown: 0,
  pattern: null,
}

export const useLogSearch = create<LogSearch>(() => NO_SEARCH)

export async function startSearch(request: SearchRequest): Promise<void> {
  const lines: LineNumber[] = []
  const startedMs = performance.now()
  const isCurrent = (): boolean => {
    const search = useLogSearch.getState()
    return search.lines === lines && search.state === 'running'
  }
  const receive = (batch: SearchBatch): void => {
    if (!isCurrent()) return
    const isFirst = lines.length === 0
    for (const line of batch.lines) lines.push(line)
    useLogSearch.setState({ count: lines.length, fractionDone: batch.fractionDone })
    if (isFirst && lines[0] !== undefined) useWorkspace.getState().go({ line: lines[0] })
  }
  useLogSearch.setState({
    ...NO_SEARCH,
    request,
    lines,
    state: 'running',
    pattern: request.regex ? null : patternOf(request),
  })
  try {
    await bridge.search(request, receive)
    const isTrusted = !request.regex || performance.now() - startedMs < TRUSTED_WITHIN_MS
    if (isCurrent()) useLogSearch.setState({ state: 'done', pattern: isTrusted ? patternOf(request) : null })
  } catch (error) {
    if (isCurrent()) useLogSearch.setState({ state: 'failed', error: messageOf(error) })
  }
}

/** Starts the process that searches while the user is still typing. */
export function prepareSearch(): void {
  if (useLogSearch.getState().request !== null) return
  // The search that follows will tell of any failure.
  bridge.search({ text: '', regex: false, matchCase: false }, () => undefined).catch(() => undefined)
}

/** Keeps the matches found so far. */
export function stopSearch(): void {
  if (useLogSearch.getState().state !== 'running') return
  useLogSearch.setState({ state: 'stopped' })
  bridge.cancelSearch()
}

export function clearSearch(): void {
  stopSearch()
  useLogSearch.setState(NO_SEARCH)
}

export function stepToMatch(step: 1 | -1): void {
  const { lines, shown: last } = useLogSearch.getState()
  const shown = (last + step + lines.length) % lines.length
  const line = lines[shown]
  if (line === undefined) return
  useLogSearch.setState({ shown })
  useWorkspace.getState().pointAt(line)
}

onOtherLog(() => useLogSearch.setState(NO_SEARCH))
