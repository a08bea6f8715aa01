import { create } from 'zustand'
import type { ExportFormat } from '../../core/model'
import { onOtherLog } from '../data/window-state'
import { openDialog } from '../state/dialog'
import type { Option } from '../ui/fields'

export const FORMATS: (Option<ExportFormat> & { about: string })[] = [
  { value: 'svg', label: 'SVG picture', about: 'Stands alone, with real text. GitHub shows it in an issue.' },
  { value: 'png', label: 'PNG picture', about: 'For chat, slides, and trackers that refuse SVG.' },
  {
    value: 'markdown',
    label: 'Bug report, in Markdown',
    about: 'Copy it into an issue, or save it as a folder with its pictures and an excerpt of the log.',
  },
  { value: 'log', label: 'Log', about: 'Walkscope reads a redacted whole log with the same timings.' },
  { value: 'trace', label: 'Chrome trace', about: 'Opens in Perfetto and chrome://tracing.' },
  { value: 'dot', label: 'DOT graph', about: 'Every vertex and edge, for Graphviz.' },
  { value: 'csv', label: 'CSV of resources', about: 'A row for each resource, for a spreadsheet.' },
]

interface Choices {
  format: ExportFormat
  anonymize: boolean
  /** As typed, one on a line. */
  words: string
}

/** What the dialog keeps between openings. Redaction is not among it: it is on each time. */
export const useChoices = create<Choices>(() => ({ format: 'svg', anonymize: false, words: '' }))

onOtherLog(() => useChoices.setState({ words: '' }))

export function prepareBugReport(): void {
  useChoices.setState({ format: 'markdown' })
  openDialog('export')
}
