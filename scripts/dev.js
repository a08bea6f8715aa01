// Opens the window from a development server: the page reloads, and the app restarts, on every change.
import { resolve } from 'node:path'
import { ensureModules } from '../bin/launcher/build.js'
import { ROOT, toolScript } from '../bin/launcher/project.js'
import { run, runScript } from '../bin/launcher/run.js'
import { ensureRuntime, windowEnvironment, windowSwitches } from '../bin/launcher/runtime.js'

await runScript(async () => {
  await ensureModules()
  const { executable } = await ensureRuntime()
  const words = process.argv
    .slice(2)
    .map((word) => (word.startsWith('-') ? word : resolve(process.env.INIT_CWD ?? '.', word)))
  const args = [toolScript('electron-vite'), 'dev', '--watch', '--', ...windowSwitches(executable), ...words]
  // electron-vite does not know ELECTRON_OVERRIDE_DIST_PATH.
  return run(process.execPath, args, {
    cwd: ROOT,
    env: { ...windowEnvironment(), ELECTRON_EXEC_PATH: executable },
  })
})
