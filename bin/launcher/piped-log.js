import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { SetupError } from './run.js'

/**
 * Standard input, or a pipe as from `<(…)`, can be read only by this process, and only once.
 * @param {string} log
 */
export function isPiped(log) {
  if (log === '-' || log === '/dev/stdin') return true
  try {
    return statSync(log).isFIFO()
  } catch {
    return false
  }
}

/**
 * Starts copying a pipe to a file that the window can open, alone in a private folder.
 * @param {string} log
 */
export function copyPipe(log) {
  const path = join(mkdtempSync(join(tmpdir(), 'walkscope-')), 'standard input')
  writeFileSync(path, '', { mode: 0o600 })
  const pipe = log === '-' || log === '/dev/stdin' ? process.stdin : createReadStream(log)
  const remove = () => rmSync(dirname(path), { recursive: true, force: true })
  const interrupt = () => {
    remove()
    process.exit(130)
  }
  process.once('SIGINT', interrupt)
  const copied = pipeline(pipe, createWriteStream(path))
    .catch((error) => {
      remove()
      throw new SetupError(`Could not copy standard input to ${path}: ${error.message}`)
    })
    .finally(() => process.off('SIGINT', interrupt))
  return { path, copied, remove }
}
