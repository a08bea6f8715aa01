import { keepPreviousData, queryOptions, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { useState } from 'react'
import type { LineFilter, LogRow } from '../../core/model'
import { bridge } from '../data/bridge'

export const ROW_HEIGHT = 19

/** The rows in sight, with a margin on both sides. */
export interface RowWindow {
  filter: LineFilter
  firstRow: number
  rows: LogRow[]
  total: number
}

/** The window moves by this many rows, so that most scrolling asks for nothing. */
const STEP = 60
const ROWS_IN_SIGHT_AT_MOST = Math.ceil(window.screen.height / ROW_HEIGHT)

function firstRowFor(top: number): number {
  return Math.max(0, Math.floor(top / STEP) - 1) * STEP
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the library derives it
export function rowWindowQuery(logKey: string | null, filter: LineFilter, top: number) {
  const args = { filter, firstRow: firstRowFor(top), count: 3 * STEP + ROWS_IN_SIGHT_AT_MOST }
  return queryOptions({
    queryKey: [logKey, 'row-window', args],
    queryFn: async (): Promise<RowWindow> => ({ ...args, ...(await bridge.query('logRows', args)) }),
    gcTime: 2000,
  })
}

/** Asks for one window at a time, so that dragging the scrollbar builds no queue. */
export function useRowWindow(
  logKey: string | null,
  filter: LineFilter,
  top: number,
): UseQueryResult<RowWindow> {
  const [asked, setAsked] = useState({ filter, top })
  const query = useQuery({
    ...rowWindowQuery(logKey, asked.filter, asked.top),
    placeholderData: keepPreviousData,
  })
  const isOutdated = asked.filter !== filter || firstRowFor(asked.top) !== firstRowFor(top)
  if (isOutdated && !query.isPlaceholderData) setAsked({ filter, top })
  return query
}
