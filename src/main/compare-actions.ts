import { basename } from 'node:path'
import { type Comparison, type ComparisonFormat, onBoth } from '../core/model'
import type { RunPair } from '../preload/bridge'
import { copyToClipboard } from './clipboard'
import { askWhereToSave } from './export-actions'
import type { LogWindow } from './log-window'
import type { CompareJob } from './processes/messages'

const FILE_NAMES: Record<ComparisonFormat, string> = { svg: 'comparison.svg', markdown: 'comparison.md' }

function ask<Answer>({ logs }: LogWindow, pair: RunPair, document: CompareJob['document']): Promise<Answer> {
  const runs = onBoth(pair, ({ slot, runId }) => ({ folder: logs.runner('reader', slot).folder, runId }))
  return logs.runner('export').ask<Answer>({ kind: 'compare', runs, document })
}

export function compare(window: LogWindow, pair: RunPair): Promise<Comparison> {
  return ask(window, pair, null)
}

export async function saveComparison(
  window: LogWindow,
  pair: RunPair,
  format: ComparisonFormat,
): Promise<string | null> {
  const path = await askWhereToSave(window, FILE_NAMES[format])
  if (path === null) return null
  await ask(window, pair, { format, path })
  return basename(path)
}

export async function copyComparison(window: LogWindow, pair: RunPair): Promise<void> {
  await copyToClipboard(await ask<string>(window, pair, { format: 'markdown', path: null }))
}
