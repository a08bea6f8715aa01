import {
  countOf,
  formatBytes,
  type LogSummary,
  type RunSummary,
  type WalkData,
  type WalkId,
  type WalkSummary,
} from '../model'
import { writeFindings } from './text/findings-section'
import { Page, type TextOptions } from './text/layout'
import { OUTCOMES, runTime, writeRunTable, writeSlowestResources, writeWalkTable } from './text/tables'

/** The report for a terminal. It asks for the vertices of one walk of each run at most. */
export function textReport(
  log: LogSummary,
  walkOf: (walkId: WalkId) => WalkData,
  options: Partial<TextOptions> = {},
): string {
  const page = new Page({ columns: 100, color: false, clean: (text) => text, ...options })
  const several = log.runs.length > 1
  const facts = [
    formatBytes(log.sizeBytes),
    countOf(log.lineCount, 'line'),
    ...(several ? [`${log.runs.length} runs`] : []),
  ]
  page.paragraph(`${log.fileName} (${facts.join(', ')})`, { style: 'dim' })
  if (several) writeRunTable(page, log.runs)
  // In a long list, a run with nothing to tell has its row in the table and no more.
  const told = log.runs.filter((run) => !several || run.findings.length > 0 || busiestWalk(run))
  for (const run of told) writeRun(page, run, several, walkOf)
  writeList(page, 'What this log cannot show', [...new Set(told.flatMap((run) => run.limits))])
  writeList(page, 'Notices', log.notices)
  return page.toString()
}

function writeRun(page: Page, run: RunSummary, several: boolean, walkOf: (walkId: WalkId) => WalkData): void {
  page.heading(`${several ? `Run ${run.id}: ` : ''}${headline(run)}`)
  writeFindings(page, run.findings)
  if (run.findings.length === 0) page.paragraph('No findings.', { lead: '  ' })
  writeWalkTable(page, run)
  const busiest = busiestWalk(run)
  if (busiest) writeSlowestResources(page, walkOf(busiest.id))
}

export function headline(run: RunSummary): string {
  const tool = run.tool && { terraform: 'Terraform', opentofu: 'OpenTofu' }[run.tool]
  const parallelism = run.parallelism !== null && run.walks.length > 0 && `parallelism ${run.parallelism}`
  const facts = [
    run.unit,
    [tool, run.version].filter(Boolean).join(' '),
    run.command,
    parallelism,
    runTime(run),
  ]
  return [...facts, OUTCOMES[run.outcome]].filter(Boolean).join(' · ')
}

/** The longest walk with resources. Where there is no clock to tell, the last. */
function busiestWalk({ walks }: RunSummary): WalkSummary | undefined {
  return walks
    .filter((walk) => !walk.shadow && walk.instanceCount > 0)
    .sort((a, b) => (a.elapsedMs ?? 0) - (b.elapsedMs ?? 0))
    .at(-1)
}

function writeList(page: Page, heading: string, items: string[]): void {
  if (items.length > 0) page.heading(heading)
  for (const item of items) page.paragraph(item, { lead: '  - ' })
}
