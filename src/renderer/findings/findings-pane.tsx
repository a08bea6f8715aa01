import './findings.css'
import { useState, type ReactNode } from 'react'
import type { Finding, LogSummary, RunSummary } from '../../core/model'
import { isInProgress } from '../runs/run-words'
import type { Current } from '../state/current'
import { Section } from '../ui/section'
import { FindingCard } from './finding-card'

export function FindingsPane({ log, run }: Current): ReactNode {
  return (
    <Section title={log.runs.length > 1 ? `Findings of ${run.unit ?? `run ${run.id}`}` : 'Findings'}>
      {run.findings.length > 0 ? (
        <FindingList key={run.id} run={run} />
      ) : (
        <p className="muted">{whyNone(log, run)}</p>
      )}
    </Section>
  )
}

function FindingList({ run }: { run: RunSummary }): ReactNode {
  /** What the user has opened or closed. Left alone, only the first finding is open. */
  const [chosen, setChosen] = useState<Record<string, boolean>>({})
  return (
    <ol className="findings">
      {keyed(run.findings).map(([key, finding], at) => (
        <FindingCard
          key={key}
          finding={finding}
          runId={run.id}
          open={chosen[key] ?? at === 0}
          onToggle={(open) => setChosen({ ...chosen, [key]: open })}
        />
      ))}
    </ol>
  )
}

/** A finding's words and rank change while a log grows. Its kind stays. */
function keyed(findings: Finding[]): [string, Finding][] {
  return findings.map((finding, at) => {
    const earlier = findings.slice(0, at).filter(({ kind }) => kind === finding.kind)
    return [`${finding.kind} ${earlier.length}`, finding]
  })
}

function whyNone(log: LogSummary, run: RunSummary): string {
  if (isInProgress(log, run)) return 'Nothing stands out so far.'
  return run.outcome === 'success'
    ? 'Nothing failed, and nothing took long enough to explain.'
    : 'Nothing stands out in what this log shows.'
}
