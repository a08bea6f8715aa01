import type { ReactNode } from 'react'
import { FindingsPane } from '../findings/findings-pane'
import { RunningNow } from '../follow/running-now'
import { RunLimits } from '../runs/run-limits'
import { RunList } from '../runs/run-list'
import type { Current } from '../state/current'

export function Sidebar(current: Current): ReactNode {
  return (
    <aside className="sidebar" aria-label="Findings and walks">
      <div className="side-pane sidebar-findings" tabIndex={0}>
        <RunningNow {...current} />
        <FindingsPane {...current} />
        <RunLimits run={current.run} />
      </div>
      <RunList {...current} />
    </aside>
  )
}
