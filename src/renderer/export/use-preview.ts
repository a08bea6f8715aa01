import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import type { ExportPreview, ExportRequest } from '../../core/model'
import { bridge } from '../data/bridge'
import { useLogKey } from '../data/queries'

const TYPING_PAUSE_MS = 300

/** The last preview stays while the next is made. `isCurrent` says that it is of this very request. */
export function usePreview(request: ExportRequest): {
  query: UseQueryResult<ExportPreview>
  isCurrent: boolean
} {
  const typed = JSON.stringify(request.extraWords)
  const [settledWords, settleWords] = useState(typed)
  useEffect(() => {
    const timer = setTimeout(() => settleWords(typed), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed])

  const asked = { ...request, extraWords: JSON.parse(settledWords) as string[] }
  const query = useQuery({
    queryKey: [useLogKey(), 'export-preview', asked],
    queryFn: () => bridge.previewExport(asked),
    placeholderData: (last) => last,
    structuralSharing: false,
    gcTime: 0,
  })
  return { query, isCurrent: query.isSuccess && !query.isPlaceholderData && settledWords === typed }
}
