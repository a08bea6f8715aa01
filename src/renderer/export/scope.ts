import type { ExportRequest } from '../../core/model'
import type { Current } from '../state/current'
import type { Place } from '../state/workspace'

export type Scope = 'log' | 'run' | 'walk' | 'range' | 'vertex'
type Kind = Pick<ExportRequest, 'format' | 'view'>

export interface ScopeOption {
  value: Scope
  label: string
  /** What to do to make it available. */
  needs: string | null
}

/** What the user has in front of them. */
export interface Situation extends Current, Pick<Place, 'range' | 'buildId'> {
  selectedName: string | null
}

const isGraph = ({ format, view }: Kind): boolean =>
  format === 'dot' || (view === 'graph' && (format === 'svg' || format === 'png'))

export function scopeOptions(kind: Kind, { log, walk, range, selectedName }: Situation): ScopeOption[] {
  const isLog = kind.format === 'log'
  const option = (value: Scope, label: string, needs: string | false = false): ScopeOption => ({
    value,
    label,
    needs: needs || null,
  })
  const visible = option('range', 'Visible range', range === null && 'Zoom in on the timeline first')
  const selected = option(
    'vertex',
    isLog ? 'Lines of the selected vertex' : 'Neighbourhood of the selection',
    selectedName === null && 'Select a vertex first',
  )
  if (isGraph(kind)) return [option('walk', 'Whole graph'), selected]
  if (!isLog) return [option('walk', walk ? 'Whole walk' : 'Whole run'), visible, selected]
  return [
    option('log', 'Whole log'),
    ...(log.runs.length > 1 ? [option('run', 'This run')] : []),
    option('walk', 'This walk', walk === null && 'This run has no walk'),
    visible,
    selected,
  ]
}

/** A picture shows what the window shows, until the user asks for something else. */
export function scopeIn(options: ScopeOption[], chosen: Scope | null, { format }: Kind): Scope {
  const wanted = chosen ?? (format === 'svg' || format === 'png' ? 'range' : null)
  const usable = options.filter(({ needs }) => needs === null)
  return (usable.find(({ value }) => value === wanted) ?? usable[0])?.value ?? 'walk'
}

export function partOf(
  scope: Scope,
  kind: Kind,
  situation: Situation,
): Pick<ExportRequest, 'runId' | 'walkId' | 'buildId' | 'range' | 'focus'> {
  const { run, walk, range, buildId, selectedName } = situation
  return {
    runId: scope === 'log' ? null : run.id,
    walkId: scope === 'log' || scope === 'run' ? null : (walk?.id ?? null),
    buildId: isGraph(kind) ? buildId : null,
    range: scope === 'range' ? range : null,
    focus: scope === 'vertex' ? selectedName : null,
  }
}
