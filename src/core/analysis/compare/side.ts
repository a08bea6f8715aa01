import type { DurationMs, Run, RunAnalysis, Walk } from '../../model'

/** One of the two runs. */
export interface Side {
  fileName: string
  run: Run
  analysis: RunAnalysis
}

export function realWalks({ run }: Side): Walk[] {
  return run.walks.filter(({ shadow }) => !shadow)
}

/** The run's wall time, less the time that it waited for a person. */
export function totalOf({ analysis: { overview } }: Side): DurationMs | null {
  const approval = overview.parts.find(({ kind }) => kind === 'approval')
  return overview.totalMs === null ? null : overview.totalMs - (approval?.durationMs ?? 0)
}
