import { QueryClient } from '@tanstack/react-query'

/** Short, because one walk can be tens of megabytes. */
const KEEP_UNUSED_MS = 20_000

export const queryClient = new QueryClient({
  defaultOptions: {
    // Answers change only with the log's revision, and no network stands behind them.
    queries: { staleTime: Infinity, gcTime: KEEP_UNUSED_MS, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
})

const refreshing = new Set<string>()
const outdated = new Set<string>()

/**
 * Asks every shown query of a log again, while the old answers stay on screen. Revisions that arrive
 * meanwhile make one more round, so a slow query is neither starved nor left stale.
 */
export async function refreshQueries(logKey: string): Promise<void> {
  outdated.add(logKey)
  if (refreshing.has(logKey)) return
  refreshing.add(logKey)
  const queryKey = [logKey]
  while (outdated.delete(logKey)) {
    // An answer on its way may be of the old revision, and would count as fresh: let it land first.
    await queryClient.refetchQueries({ queryKey, fetchStatus: 'fetching' }, { cancelRefetch: false })
    await queryClient.invalidateQueries({ queryKey })
  }
  refreshing.delete(logKey)
}
