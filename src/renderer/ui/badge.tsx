import './badge.css'
import { Check, CircleHelp, CircleSlash, Clock, Hourglass, Play, X, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { VertexStatus } from '../../core/model'

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'error'

interface BadgeProps {
  tone?: Tone
  icon?: LucideIcon
  title?: string
  children: ReactNode
}

export function Badge({ tone = 'neutral', icon: Icon, title, children }: BadgeProps): ReactNode {
  return (
    <span className={`badge tone-${tone}`} title={title}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  )
}

const STATUSES: Record<VertexStatus, { tone: Tone; icon: LucideIcon }> = {
  done: { tone: 'success', icon: Check },
  failed: { tone: 'error', icon: X },
  skipped: { tone: 'neutral', icon: CircleSlash },
  running: { tone: 'info', icon: Play },
  queued: { tone: 'warning', icon: Hourglass },
  waiting: { tone: 'neutral', icon: Clock },
  unknown: { tone: 'neutral', icon: CircleHelp },
}

/** A vertex's status as an icon and a word, so that colour never carries it alone. */
export function StatusLabel({ status }: { status: VertexStatus }): ReactNode {
  const { tone, icon: Icon } = STATUSES[status]
  return (
    <span className={`status-label tone-${tone}`}>
      <Icon aria-hidden />
      {status}
    </span>
  )
}

/** Where there is no room for the word. Each status has its own shape. */
export function StatusIcon({ status }: { status: VertexStatus }): ReactNode {
  const { tone, icon: Icon } = STATUSES[status]
  return (
    <span className={`status-label tone-${tone}`} role="img" aria-label={status} title={status}>
      <Icon aria-hidden />
    </span>
  )
}
