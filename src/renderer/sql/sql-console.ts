import { create } from 'zustand'
import { SQL_EXAMPLES, type DurationMs, type SqlResult } from '../../core/model'
import { bridge } from '../data/bridge'
import { messageOf, onOtherLog } from '../data/window-state'

export type SqlOutcome =
  | { state: 'idle' | 'running' | 'cancelled' }
  | { state: 'failed'; error: string }
  | { state: 'done'; result: SqlResult; tookMs: DurationMs }

/** Outlives the view, so that following a row and coming back loses nothing. */
export const useSqlConsole = create<{ text: string; outcome: SqlOutcome }>(() => ({
  text: SQL_EXAMPLES[0]?.query ?? '',
  outcome: { state: 'idle' },
}))

onOtherLog(() => useSqlConsole.setState({ outcome: { state: 'idle' } }))

export async function runSql(text: string): Promise<void> {
  const running: SqlOutcome = { state: 'running' }
  const startedMs = performance.now()
  useSqlConsole.setState({ text, outcome: running })
  const outcome = await bridge.sql(text).then<SqlOutcome, SqlOutcome>(
    (result) => ({ state: 'done', result, tookMs: performance.now() - startedMs }),
    (error: unknown) => ({ state: 'failed', error: messageOf(error) }),
  )
  if (useSqlConsole.getState().outcome === running) useSqlConsole.setState({ outcome })
}

export function cancelSql(): void {
  useSqlConsole.setState({ outcome: { state: 'cancelled' } })
  bridge.cancelSql()
}
