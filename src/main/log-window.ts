import { BrowserWindow, nativeTheme, screen, type Size } from 'electron'
import type { Events } from '../preload/channels'
import { ICON, PRELOAD_SCRIPT } from './paths'
import { recoverPage } from './page-recovery'
import { LOCKED_PREFERENCES } from './security/lock-down'
import { PAGE_URL } from './security/origin'
import type { SettingsFile } from './settings'
import { WindowLogs } from './window-logs'

const APP_TITLE = 'Walkscope'
const DEFAULT_SIZE: Size = { width: 1440, height: 900 }
const MIN_SIZE: Size = { width: 900, height: 560 }
const BACKGROUND = { light: '#ffffff', dark: '#14171e' }

/** A native window, kept in step with the logs that it has open. */
export class LogWindow {
  readonly native: BrowserWindow
  readonly logs: WindowLogs
  /** Settles once the window is closed and has let go of its processes and files. */
  readonly disposed: Promise<void>

  constructor(
    settings: SettingsFile,
    private readonly onChange: () => void,
  ) {
    this.native = createNativeWindow(settings.get().windowSize ?? DEFAULT_SIZE)
    this.logs = new WindowLogs(settings, () => this.publish())
    const stopWatchingSettings = settings.onChange(() => this.publish())
    this.native.on('page-title-updated', (event) => event.preventDefault())
    this.native.on('close', () => {
      const { width, height } = this.native.getNormalBounds()
      settings.update({ windowSize: { width, height } })
    })
    this.native.on('app-command', (_event, command) => {
      if (command === 'browser-backward') this.send('menu', 'back')
      if (command === 'browser-forward') this.send('menu', 'forward')
    })
    this.disposed = new Promise((resolve) => {
      this.native.once('closed', () => {
        stopWatchingSettings()
        resolve(this.logs.dispose())
      })
    })
    recoverPage(this.native, (message) => this.logs.setProblem(message))
    this.native.loadURL(PAGE_URL).catch((error: unknown) => {
      if (!this.native.isDestroyed()) console.error(error)
    })
  }

  send<Channel extends keyof Events>(channel: Channel, value: Events[Channel]): void {
    if (this.native.isDestroyed() || this.native.webContents.isCrashed()) return
    this.native.webContents.send(channel, value)
  }

  private publish(): void {
    if (this.native.isDestroyed()) return
    const { state } = this.logs
    const title = state.main ? `${state.main.fileName} — ${APP_TITLE}` : APP_TITLE
    if (title !== this.native.getTitle()) this.native.setTitle(title)
    this.send('state', state)
    this.onChange()
  }
}

function createNativeWindow(size: Size): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize
  return new BrowserWindow({
    title: APP_TITLE,
    width: Math.min(size.width, room.width),
    height: Math.min(size.height, room.height),
    minWidth: MIN_SIZE.width,
    minHeight: MIN_SIZE.height,
    backgroundColor: nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light,
    icon: ICON,
    webPreferences: { ...LOCKED_PREFERENCES, preload: PRELOAD_SCRIPT },
  })
}
