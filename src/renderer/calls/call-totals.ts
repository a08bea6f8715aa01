import type { Call, DurationMs } from '../../core/model'

/** The calls of one operation, or of one kind to one provider. */
export interface CallGroup {
  key: string
  label: string
  kind: Call['kind']
  provider: string | null
  calls: Call[]
  /** Null where no call's end is logged. */
  totalMs: DurationMs | null
  longestMs: DurationMs | null
  failedCount: number
  throttledCount: number
}

export type Grouping = 'operation' | 'provider'

export const KIND_NAMES: Record<Call['kind'], string> = { rpc: 'RPC', http: 'HTTP' }

/** RPCs and requests are never added together: a request's time is part of its RPC's. */
export function groupCalls(calls: readonly Call[], grouping: Grouping): CallGroup[] {
  const groups = new Map<string, CallGroup>()
  for (const call of calls) {
    const { kind, provider, durationMs } = call
    const label =
      grouping === 'operation'
        ? call.operation
        : `${provider ?? 'Unnamed'} ${kind === 'rpc' ? 'RPCs' : 'requests'}`
    const key = `${kind} ${provider} ${label}`
    const empty = { calls: [], totalMs: null, longestMs: null, failedCount: 0, throttledCount: 0 }
    const group: CallGroup = groups.get(key) ?? { key, label, kind, provider, ...empty }
    groups.set(key, group)
    group.calls.push(call)
    if (call.throttled) group.throttledCount++
    else if (call.failed) group.failedCount++
    if (durationMs === null) continue
    group.totalMs = (group.totalMs ?? 0) + durationMs
    group.longestMs = Math.max(group.longestMs ?? 0, durationMs)
  }
  return [...groups.values()]
}
