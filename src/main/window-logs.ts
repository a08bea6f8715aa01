import { InputError } from '../core/model'
import type { FilePurpose, LogSlot, WindowState } from '../preload/bridge'
import type { RunnerName } from './log-session'
import { fileSource, sourcePath, type LogSource } from './log-source'
import type { JobRunner } from './processes/job-runner'
import { listRecentFiles, rememberFile } from './recent-files'
import type { SettingsFile } from './settings'
import { Slot } from './slot'

/** What one window has open, and what last went wrong with it. */
export class WindowLogs {
  private readonly slots: Record<LogSlot, Slot>
  private problem: string | null = null

  constructor(
    private readonly settings: SettingsFile,
    private readonly onChange: () => void,
  ) {
    const listener = {
      onChange,
      onProblem: (message: string) => this.setProblem(message),
      onOpened: (source: LogSource) => {
        const path = sourcePath(source)
        if (path !== null && source.isUsersFile) rememberFile(settings, path)
      },
    }
    this.slots = { main: new Slot(listener), other: new Slot(listener) }
  }

  get state(): WindowState {
    return {
      main: this.slots.main.shown?.state ?? null,
      other: this.slots.other.shown?.state ?? null,
      problem: this.problem,
      recentFiles: listRecentFiles(this.settings),
    }
  }

  get source(): LogSource | null {
    return this.slots.main.shown?.source ?? null
  }

  open(source: LogSource, slot: LogSlot = 'main'): void {
    this.problem = null
    this.slots[slot].open(source)
  }

  openFile(path: string, purpose: FilePurpose): void {
    if (purpose !== 'terminal-output') return this.open(fileSource(path), purpose)
    if (!this.source) return this.setProblem('Open a log first, then add its terminal output.')
    this.open({ ...this.source, attachedPath: path, follow: this.state.main?.phase === 'following' })
  }

  close(slot: LogSlot): void {
    this.slots[slot].close()
    if (!this.slots.main.shown) this.slots.other.close()
  }

  setFollowing(follow: boolean): void {
    if (follow && this.source?.input.kind === 'pasted') this.setProblem('Pasted text cannot be followed.')
    else this.slots.main.setFollowing(follow)
  }

  setProblem(message: string | null): void {
    this.problem = message
    this.onChange()
  }

  runner(name: RunnerName, slot: LogSlot = 'main'): JobRunner {
    const runner = this.slots[slot].shown?.runner(name)
    if (!runner) throw new InputError('No log is open.')
    return runner
  }

  cancel(name: RunnerName): void {
    this.slots.main.shown?.runner(name)?.cancel()
  }

  async dispose(): Promise<void> {
    await Promise.all([this.slots.main.dispose(), this.slots.other.dispose()])
  }
}
