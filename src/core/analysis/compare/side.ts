import type { Run, RunAnalysis, Walk } from '../../model'

/** One of the two runs. */
export interface Side {
  fileName: string
  run: Run
  analysis: RunAnalysis
}

export function realWalks({ run }: Side): Walk[] {
  return run.walks.filter(({ shadow }) => !shadow)
}
