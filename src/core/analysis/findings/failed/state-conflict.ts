import type { StateConflict } from '../../../model'
import { finding, type Rule } from '../rule'

const EXPLANATIONS: Record<StateConflict['kind'], { title: string; meaning: string; advice: string }> = {
  lineage: {
    title: 'The state belongs to another lineage',
    meaning: 'A state gets its lineage when it is first created, so these are two unrelated states.',
    advice:
      'Check the backend settings and the workspace. Pull and keep a copy of both states before you force anything.',
  },
  serial: {
    title: 'The state changed in the meantime',
    meaning: 'Another run wrote a newer snapshot after this plan or copy was made.',
    advice:
      'Start again from the current state: plan again, or pull it again. Make sure that every run takes the state lock.',
  },
  checksum: {
    title: 'The state does not match its checksum',
    meaning:
      'The stored state and the digest kept beside it disagree, as after a write that was cut off or an edit by hand.',
    advice:
      'Wait a minute and try again. If it persists, check that the stored state is the right one, and only then correct the digest.',
  },
}

/** A conflict that ended the run is that run's error. */
export const stateConflict: Rule = ({ run }) =>
  run.incidents.stateConflicts.map(({ kind, message, line }) => {
    const { title, meaning, advice } = EXPLANATIONS[kind]
    const fatal = run.outcome === 'error'
    return finding({
      kind: fatal ? 'error' : 'state-conflict',
      severity: fatal ? 'error' : 'warning',
      title,
      detail: `${message}\n${meaning}`,
      advice,
      lines: [line],
      evidence: { label: 'Show the line', view: 'overview' },
    })
  })
