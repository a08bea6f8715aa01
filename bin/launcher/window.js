import { statSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { ensureBuilt } from './build.js'
import { isCheckout, ROOT } from './project.js'
import { isRoot, run, say } from './run.js'
import { ensureRuntime, windowEnvironment, windowSwitches } from './runtime.js'
import { hasDisplay } from './system-packages.js'
import { startWithRequest } from './window-request.js'

/**
 * Opens the window, and gives its exit status once it has closed or has passed the log to a running Walkscope.
 * Gives null where there is no display.
 * @param {import('./window-request.js').WindowRequest} request
 */
export async function openWindow(request) {
  if (!hasDisplay()) return null
  if (isCheckout) await ensureBuilt('app')
  const runtime = await ensureRuntime()
  return startWithRequest(request, (words) => runApp(runtime, words))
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
