import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { InputError } from '../core/model'
import { COMMAND_CHANNEL, JOB_CHANNEL } from '../preload/channels'
import { runCommand } from './commands'
import { outcomeOf } from './failure'
import type { LogWindow } from './log-window'
import { routeJob } from './page-jobs'
import { isOwnUrl } from './security/origin'
import type { SettingsFile } from './settings'
import type { Windows } from './windows'

/** Only the top frame of one of our windows is heard, and only while it shows our page. */
function windowOf(event: IpcMainEvent | IpcMainInvokeEvent, windows: Windows): LogWindow | undefined {
  const frame = event.senderFrame
  const isOurPage = frame !== null && frame.parent === null && isOwnUrl(frame.url)
  return isOurPage ? windows.owning(event.sender) : undefined
}

export function listenToPages(windows: Windows, settings: SettingsFile): void {
  ipcMain.handle(COMMAND_CHANNEL, (event, name: unknown, args: unknown) =>
    outcomeOf(() => {
      const window = windowOf(event, windows)
      if (!window) throw new InputError('The request did not come from a Walkscope window.')
      return runCommand(name, args, { window, settings })
    }),
  )
  ipcMain.on(JOB_CHANNEL, (event, job: unknown) => {
    const window = windowOf(event, windows)
    const [port] = event.ports
    if (window && port) routeJob(job, port, window.logs)
    else port?.close()
  })
}
