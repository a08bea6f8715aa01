import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount } from '../../core/model'
import { IconButton, LinkButton } from '../ui/button'

interface CardProps {
  label: string
  title: ReactNode
  onClose?: () => void
  children?: ReactNode
}

/** Says in words what is selected or marked on the graph. */
export function GraphCard({ label, title, onClose, children }: CardProps): ReactNode {
  return (
    <section className="graph-card" aria-label={label}>
      <div className="graph-card-head">
        <h3 aria-live="polite">{title}</h3>
        {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
      </div>
      {children}
    </section>
  )
}

export function NodeLink({ name, onSelect }: { name: string; onSelect: (name: string) => void }): ReactNode {
  return (
    <LinkButton className="mono node-link" onClick={() => onSelect(name)}>
      {name}
    </LinkButton>
  )
}

interface ShortListProps<Item> {
  items: readonly Item[]
  limit: number
  children: (item: Item, at: number) => ReactNode
}

export function ShortList<Item>({ items, limit, children }: ShortListProps<Item>): ReactNode {
  return (
    <ul className="graph-list">
      {items.slice(0, limit).map((item, at) => (
        <li key={at}>{children(item, at)}</li>
      ))}
      {items.length > limit && <li className="muted">and {formatCount(items.length - limit)} more</li>}
    </ul>
  )
}
