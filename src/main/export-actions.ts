import { basename, dirname, extname, join } from 'node:path'
import { app, dialog } from 'electron'
import type { ExportRequest } from '../core/model'
import { copyToClipboard } from './clipboard'
import { sourcePath } from './log-source'
import type { LogWindow } from './log-window'

/** Gives the saved file's name, or null if the user backed out. The path comes from the dialog alone. */
export async function saveExport(
  { native, logs }: LogWindow,
  request: ExportRequest,
): Promise<string | null> {
  const runner = logs.runner('export')
  const name = await runner.ask<string>({ kind: 'suggest-name', request })
  const logPath = logs.source?.isUsersFile ? sourcePath(logs.source) : null
  const extension = extname(name).slice(1)
  const { canceled, filePath } = await dialog.showSaveDialog(native, {
    title: 'Export',
    defaultPath: join(logPath === null ? app.getPath('downloads') : dirname(logPath), basename(name)),
    filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  if (canceled) return null
  await runner.ask({ kind: 'save', request, path: filePath })
  return basename(filePath)
}

export async function copyExport({ logs }: LogWindow, request: ExportRequest): Promise<void> {
  const content = await logs.runner('export').ask<string | Uint8Array>({ kind: 'copy', request })
  await copyToClipboard(content)
}
