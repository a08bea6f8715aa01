import './opening.css'
import { CircleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { bridge } from '../data/bridge'
import { useWindowState } from '../data/window-state'
import { IconButton } from '../ui/button'

function dismiss(): void {
  useWindowState.setState({ problem: null })
  bridge.dismissProblem()
}

export function ProblemBanner(): ReactNode {
  const problem = useWindowState((state) => state.problem)
  if (problem === null) return null
  return (
    <div className="problem-banner" role="alert">
      <CircleAlert aria-hidden />
      <p>{problem}</p>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  )
}
