import type { ReactNode } from 'react'
import { RunList } from '../runs/run-list'
import type { Current } from '../state/current'

export function Sidebar(current: Current): ReactNode {
  return (
    <aside className="sidebar" aria-label="Findings and walks">
      <div className="side-pane sidebar-findings"></div>
      <RunList {...current} />
    </aside>
  )
}
