// npm test                       every test
// npm test -- unit [ARGS]        the unit tests; ARGS go to vitest
// npm test -- window [ARGS]      the tests of the real window; ARGS go to Playwright
import { ensureBuilt, ensureModules } from '../bin/launcher/build.js'
import { ROOT, toolScript } from '../bin/launcher/project.js'
import { runScript, SetupError } from '../bin/launcher/run.js'
import { ensureRuntime, runOnModernNode } from '../bin/launcher/runtime.js'
import { runWithDisplay } from './lib/display.js'

/** @param {string[]} args */
async function unitTests(args) {
  await ensureBuilt('cli')
  return runOnModernNode([toolScript('vitest'), 'run', ...args], { cwd: ROOT })
}

/** @param {string[]} args */
async function windowTests(args) {
  await ensureBuilt('cli')
  await ensureBuilt('app')
  await ensureRuntime()
  return runWithDisplay([toolScript('@playwright/test', 'playwright'), 'test', ...args], { cwd: ROOT })
}

await runScript(async () => {
  const [suite, ...args] = process.argv.slice(2)
  await ensureModules()
  if (suite === 'unit') return unitTests(args)
  if (suite === 'window') return windowTests(args)
  if (suite !== undefined) throw new SetupError('Usage: npm test [-- unit|window [ARGS]]')
  return Math.max(await unitTests([]), await windowTests([]))
})
