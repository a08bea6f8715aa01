import { dialog, type BrowserWindow } from 'electron'

/** A page that dies again this soon would die every time, so the user decides. */
const CRASH_LOOP_MS = 10_000

/** Brings back a page that died or hangs. Main holds the open logs, so they survive it. */
export function recoverPage(window: BrowserWindow, report: (message: string) => void): void {
  const page = window.webContents
  let lastDeathMs = -Infinity
  let hang: AbortController | undefined

  async function reload(reason: string): Promise<void> {
    const isLooping = Date.now() - lastDeathMs < CRASH_LOOP_MS
    if (isLooping && !(await confirm(window, 'This window keeps stopping.', 'Close Window'))) {
      return window.close()
    }
    if (window.isDestroyed()) return
    lastDeathMs = Date.now()
    report(`The window stopped (${reason === 'oom' ? 'out of memory' : reason}) and was reloaded.`)
    page.reload()
  }

  async function offerRestart(): Promise<void> {
    hang?.abort()
    hang = new AbortController()
    if (await confirm(window, 'This window is not responding.', 'Wait', hang.signal)) {
      page.forcefullyCrashRenderer()
    }
  }

  page.on('render-process-gone', (_event, { reason }) => {
    // Reloading from within this event can take main down with the page.
    if (reason !== 'clean-exit') setImmediate(() => void (window.isDestroyed() || reload(reason)))
  })
  page.on('unresponsive', () => void offerRestart())
  page.on('responsive', () => hang?.abort())
}

async function confirm(
  window: BrowserWindow,
  message: string,
  otherChoice: string,
  signal?: AbortSignal,
): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message,
    detail: 'Reloading keeps the log open.',
    buttons: ['Reload', otherChoice],
    cancelId: 1,
    signal,
  })
  return response === 0
}
