import type { LogDetail, Run } from '../../model'
import type { RunDraft } from './run-draft'

const NO_GRAPH = 'the graph, queue time or the critical path'

/** What the run's log cannot show, each with the setting that would show it. */
export function limitsOf(run: Omit<Run, 'limits'>, draft: RunDraft): string[] {
  const { invocation, output, mixedFrom } = draft
  const hasOutput = output.last !== null
  const trace = draft.fromTerragrunt ? 'TF_LOG=TRACE and Terragrunt’s --log-level trace' : 'TF_LOG=TRACE'
  const limits: (string | false)[] = [
    mixedFrom !== null &&
      `Several processes wrote to this log at once from line ${mixedFrom} on, and nothing tells their lines apart, so that part has no timeline. Give each process its own TF_LOG_PATH.`,
    detailLimit(run, draft, trace),
    run.detail === 'terminal' &&
      run.startMs === null &&
      run.walks.length > 0 &&
      'This output has no clock, so it shows the order of events and durations rounded to a second. Run with -json for exact times.',
    run.detail === 'trace' &&
      !draft.hasVersionLine &&
      'The log starts in the middle of a run, so it lacks what came before, the version and the parallelism. Keep the whole file that TF_LOG_PATH names.',
    run.detail === 'trace' &&
      invocation.isBefore(0, 15) &&
      run.walks.length > 0 &&
      'Before 0.15 Terraform logs whole seconds, so times may be off by one. The log-order axis shows what happened within a second.',
    !hasOutput &&
      run.walks.some(
        ({ state, vertices }) =>
          state === 'failed' && vertices.every(({ diagnostics }) => diagnostics.length === 0),
      ) &&
      run.diagnostics.length === 0 &&
      'The log does not hold the text of the error. Add the run’s terminal output with --with FILE.',
  ]
  return limits.filter((limit) => limit !== false)
}

function detailLimit({ detail }: { detail: LogDetail }, draft: RunDraft, trace: string): string | false {
  if (draft.detail === null && draft.hasPluginLines)
    return `This log holds only the providers’ lines, so it cannot show resources, ${NO_GRAPH}. Set ${trace} to log Terraform’s own too.`
  if (detail === 'trace') return false
  if (detail === 'terminal' || detail === 'ui-json') {
    const kind = detail === 'terminal' ? 'Terminal output' : 'The output of -json'
    return `${kind} cannot show provider calls, ${NO_GRAPH}. Record a log with ${trace} to see them.`
  }
  const kind = detail === 'debug' ? 'A DEBUG log' : 'An INFO log'
  const missing = detail === 'debug' ? NO_GRAPH : `provider calls, ${NO_GRAPH}`
  return draft.output.operations.length > 0
    ? `${kind} cannot show ${missing}, and its ends come from the terminal output. Record with ${trace} to see them.`
    : `${kind} cannot show when a resource ends, ${missing}. Record with ${trace}, or add the run’s terminal output with --with FILE for the ends.`
}
