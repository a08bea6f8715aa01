import type { IndexProgress } from '../core/store/index-types'
import { terminalSafe } from './output'

/** A log that is read sooner than this needs no progress. */
const QUIET_MS = 300
const CLEAR_LINE = '\r\x1b[K'

/** One line on standard error that rewrites itself. Where that is no terminal, it writes nothing. */
export class ProgressLine {
  private readonly showFrom = performance.now() + QUIET_MS
  private isShown = false

  readonly update = ({ log, fractionRead }: IndexProgress): void => {
    const { isTTY, columns } = process.stderr
    if (!isTTY || process.env.TERM === 'dumb' || performance.now() < this.showFrom) return
    const percent = fractionRead === null ? '' : ` ${Math.floor(fractionRead * 100)}%`
    const label = `Reading ${terminalSafe(log.fileName).replace(/\s/g, ' ')}`
    process.stderr.write(CLEAR_LINE + label.slice(0, (columns || 80) - percent.length - 1) + percent)
    this.isShown = true
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE)
    this.isShown = false
  }
}
