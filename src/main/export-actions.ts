import { basename, dirname, extname, join } from 'node:path'
import { app, dialog } from 'electron'
import type { ExportRequest } from '../core/model'
import { copyToClipboard } from './clipboard'
import { sourcePath } from './log-source'
import type { LogWindow } from './log-window'

/** Gives the saved file's name, or null if the user backed out. */
export async function saveExport(window: LogWindow, request: ExportRequest): Promise<string | null> {
  const runner = window.logs.runner('export')
  const path = await askWhereToSave(window, await runner.ask<string>({ kind: 'suggest-name', request }))
  if (path === null) return null
  await runner.ask({ kind: 'save', request, path })
  return basename(path)
}

/** The only source of a path to write to. */
export async function askWhereToSave({ native, logs }: LogWindow, name: string): Promise<string | null> {
  const logPath = logs.source?.isUsersFile ? sourcePath(logs.source) : null
  const extension = extname(name).slice(1)
  const { canceled, filePath } = await dialog.showSaveDialog(native, {
    title: 'Export',
    defaultPath: join(logPath === null ? app.getPath('downloads') : dirname(logPath), basename(name)),
    filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  return canceled ? null : filePath
}

export async function copyExport({ logs }: LogWindow, request: ExportRequest): Promise<void> {
  const content = await logs.runner('export').ask<string | Uint8Array>({ kind: 'copy', request })
  await copyToClipboard(content)
}
