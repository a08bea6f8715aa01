import { FoldVertical, Hash } from 'lucide-react'
import type { ReactNode } from 'react'
import { LEVELS, type Level, type LineFilter, type RunSummary, type VertexRef } from '../../core/model'
import { openDialog } from '../state/dialog'
import { Button, IconButton } from '../ui/button'
import { Select, type Option } from '../ui/fields'
import { useLogOptions } from './log-options'

const LEVEL_OPTIONS: Option<Level>[] = LEVELS.map((level) => ({
  value: level,
  label: { TRACE: 'All levels', ERROR: 'ERROR' }[level as string] ?? `${level} and above`,
}))

interface LogToolbarProps {
  run: RunSummary
  filter: LineFilter
  selection: VertexRef | null
  vertexName: string | undefined
}

export function LogToolbar({ run, filter, selection, vertexName }: LogToolbarProps): ReactNode {
  const { minLevel, provider, onlyVisibleRange, fold } = useLogOptions()
  const set = useLogOptions.setState
  const providers = new Set([...run.providers.map(({ name }) => name), ...(provider ? [provider] : [])])
  return (
    <div className="log-toolbar">
      <h2>Log</h2>
      <span className="log-scope muted truncate">
        {filter.vertex && vertexName && `lines of ${vertexName}`}
      </span>
      <Button
        variant="quiet"
        title="List only the lines that name the selected vertex"
        disabled={!selection}
        aria-pressed={filter.vertex !== null}
        onClick={() => set({ onlySelected: filter.vertex === null, widenedFor: null })}
      >
        Selected vertex
      </Button>
      <Button
        variant="quiet"
        title="List only the lines of the timeline’s visible range"
        aria-pressed={onlyVisibleRange}
        onClick={() => set({ onlyVisibleRange: !onlyVisibleRange })}
      >
        Visible range
      </Button>
      <Select
        label="Level"
        value={minLevel ?? 'TRACE'}
        options={LEVEL_OPTIONS}
        onChange={(level) => set({ minLevel: level === 'TRACE' ? null : level })}
      />
      {providers.size > 0 && (
        <Select
          label="Provider"
          value={provider ?? ''}
          options={[
            { value: '', label: 'All sources' },
            ...[...providers].map((name) => ({ value: name, label: `Provider ${name}` })),
          ]}
          onChange={(name) => set({ provider: name || null })}
        />
      )}
      <IconButton
        icon={FoldVertical}
        label="Fold graph dumps, bodies and waiting lines"
        aria-pressed={fold}
        onClick={() => set({ fold: !fold, unfolded: [] })}
      />
      <IconButton icon={Hash} label="Go to line" onClick={() => openDialog('go-to-line')} />
    </div>
  )
}
