import { finding, type Rule } from '../rule'
import { sentences, shortened } from '../words'

/** The last thing logged is a question to the user. */
export const openPrompt: Rule = ({ run, live }) => {
  const prompt = run.incidents.openPrompt
  if (!prompt || run.outcome === 'success' || run.outcome === 'error') return []
  return [
    finding({
      kind: 'prompt',
      severity: 'warning',
      title: live ? 'The run is waiting for an answer' : 'The log ends at a question to the user',
      detail: sentences(
        prompt.message && `It asked: "${shortened(prompt.message, 200)}"`,
        'Nothing is logged after that.',
      ),
      advice:
        'Where nobody can answer, as in CI, pass -input=false, set every variable, and apply a saved plan.',
      lines: [prompt.line],
      evidence: { label: 'Show the question', view: 'overview' },
    }),
  ]
}
