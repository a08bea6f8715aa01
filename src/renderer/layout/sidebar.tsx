import type { ReactNode } from 'react'
import { FindingsPane } from '../findings/findings-pane'
import { RunList } from '../runs/run-list'
import type { Current } from '../state/current'

export function Sidebar(current: Current): ReactNode {
  return (
    <aside className="sidebar" aria-label="Findings and walks">
      <div className="side-pane sidebar-findings">
        <FindingsPane {...current} />
      </div>
      <RunList {...current} />
    </aside>
  )
}
