import { dirname } from 'node:path'
import { dialog } from 'electron'
import type { FilePurpose } from '../preload/bridge'
import { fileSource, sourcePath } from './log-source'
import type { LogWindow } from './log-window'
import { SAMPLE_LOG } from './paths'

const DIALOG_TITLES: Record<FilePurpose, string> = {
  main: 'Open a log',
  other: 'Open a log to compare with',
  'terminal-output': "Add this run's terminal output",
}

export async function chooseFile({ native, logs }: LogWindow, purpose: FilePurpose): Promise<void> {
  const openPath = logs.source?.isUsersFile ? sourcePath(logs.source) : null
  const { filePaths } = await dialog.showOpenDialog(native, {
    title: DIALOG_TITLES[purpose],
    defaultPath: openPath === null ? undefined : dirname(openPath),
    properties: ['openFile'],
    // TF_LOG_PATH can name any file, so all of them come first.
    filters: [
      { name: 'All files', extensions: ['*'] },
      { name: 'Logs', extensions: ['log', 'txt', 'json', 'jsonl', 'gz'] },
    ],
  })
  const [path] = filePaths
  if (path !== undefined && !native.isDestroyed()) logs.openFile(path, purpose)
}

export function openSample({ logs }: LogWindow): void {
  logs.open({ ...fileSource(SAMPLE_LOG), isUsersFile: false })
}
