import './layout.css'
import type { ReactNode } from 'react'
import { useLog } from '../data/queries'
import { resolveCurrent } from '../state/current'
import { useWorkspace } from '../state/workspace'
import { Contained } from '../ui/states'
import { Workbench } from './workbench'

export function App(): ReactNode {
  const log = useLog().data
  const runId = useWorkspace((place) => place.runId)
  const walkId = useWorkspace((place) => place.walkId)
  const current = log && resolveCurrent(log, runId, walkId)
  return (
    <div className="app">
      <Contained>{current && <Workbench {...current} />}</Contained>
    </div>
  )
}
