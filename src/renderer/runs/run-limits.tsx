import type { ReactNode } from 'react'
import type { RunSummary } from '../../core/model'
import { bridge } from '../data/bridge'
import { attempt, useWindowState } from '../data/window-state'
import { LinkButton } from '../ui/button'
import { Section } from '../ui/section'

export function RunLimits({ run }: { run: RunSummary }): ReactNode {
  const isAttached = useWindowState(({ main }) => Boolean(main?.attached))
  if (run.limits.length === 0) return null
  const wantsOutput = !isAttached && run.limits.some((limit) => limit.includes('--with'))
  return (
    <Section title="What this log cannot show">
      <div className="limits">
        {run.limits.map((limit) => (
          <p key={limit}>{limit}</p>
        ))}
        {wantsOutput && (
          <LinkButton onClick={() => attempt(bridge.chooseFile('terminal-output'))}>
            Add terminal output…
          </LinkButton>
        )}
      </div>
    </Section>
  )
}
