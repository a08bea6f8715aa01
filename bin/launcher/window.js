import { statSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { ensureBuilt } from './build.js'
import { copyPipe, isPiped } from './piped-log.js'
import { isCheckout, ROOT } from './project.js'
import { isRoot, run, say } from './run.js'
import { ensureRuntime, windowEnvironment, windowSwitches } from './runtime.js'
import { hasDisplay } from './system-packages.js'

/** @typedef {{ log: string | null, follow: boolean, attachedPath: string | null }} WindowRequest */

/**
 * Opens the window, and gives its exit status once it has closed or has passed the log to a running Walkscope.
 * Gives null where there is no display.
 * @param {WindowRequest} request
 */
export async function openWindow({ log, follow, attachedPath }) {
  if (!hasDisplay()) return null
  if (isCheckout) await ensureBuilt('app')
  const runtime = await ensureRuntime()
  const options = [...(follow ? ['--follow'] : []), ...(attachedPath ? [`--with=${attachedPath}`] : [])]
  if (log === null || !isPiped(log)) return runApp(runtime, log === null ? options : [...options, log])

  const copy = copyPipe(log)
  if (!follow) await copy.copied
  // The window deletes the copy when it closes, which in a running Walkscope is after this process has ended.
  const [status] = await Promise.all([runApp(runtime, [...options, '--temporary', copy.path]), copy.copied])
  if (status !== 0) copy.remove()
  return status
}

/**
 * @param {{ folder: string, executable: string }} runtime
 * @param {string[]} words
 */
async function runApp({ folder, executable }, words) {
  const status = await run(executable, [ROOT, ...windowSwitches(executable), ...words], {
    env: windowEnvironment(),
    stdio: ['ignore', 'inherit', 'inherit'],
  })
  if (process.platform === 'linux' && status === 128 + constants.signals.SIGTRAP) explainSandbox(folder)
  return status
}

/**
 * Where user namespaces are restricted, as on Ubuntu 24.04, Chromium aborts unless its helper is setuid root.
 * @param {string} folder
 */
function explainSandbox(folder) {
  const helper = join(folder, 'chrome-sandbox')
  if (isRoot || statSync(helper, { throwIfNoEntry: false })?.uid === 0) return
  say(
    `If Chromium could not set up its sandbox, run:\n  sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
  )
}
