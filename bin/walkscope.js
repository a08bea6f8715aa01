#!/usr/bin/env node
import { statSync } from 'node:fs'
import { inProject, isCheckout, requireFromProject } from './launcher/project.js'
import { hasModernNode, runScript } from './launcher/run.js'

const COMMAND_LINE = ['bin', 'launcher', 'command-line.cjs']
/** These need no SQLite, and so no fetch of Electron on an older Node. */
const USAGE_FLAGS = ['--help', '--version']
/**
 * A heap that starts at the size which a large log needs spares the collections that would grow it. The young
 * generation is capped, because each thread has one, and the old one grows in small steps, for a huge walk.
 */
const HEAP_FLAGS = [
  '--min-semi-space-size=8',
  '--max-semi-space-size=8',
  '--initial-old-space-size=100',
  '--heap-growing-percent=20',
]
/** Node 22 lacks V8's middle compiler, and cannot do without the last. */
const lacksMaglev =
  hasModernNode && !(/** @type {Record<string, unknown>} */ (process.config.variables).v8_enable_maglev)
/** Where the scanner and the parser fill every core, V8's helpers take more time from them than they give back. */
const FEW_CORES_FLAGS = [lacksMaglev ? '--max-inlined-bytecode-size-cumulative=150' : '--no-turbofan']
/**
 * Electron's allocator hands the compiler's memory back to the system after each function, and this keeps it.
 * A flag that V8 lacks is fatal, so only the build that is known to have it gets it.
 */
const CONDA_FLAGS = ['--managed-zone-memory']
/** From about here the flags repay a second process. A gzipped log is twenty times its size. */
const LARGE_BYTES = 32e6

/** @param {string} word */
function namesLargeFile(word) {
  try {
    return statSync(word).size * (word.endsWith('.gz') ? 20 : 1) > LARGE_BYTES
  } catch {
    return false
  }
}

// All else is imported where it is needed: this file is on the path of every command.
await runScript(async () => {
  const words = process.argv.slice(2)
  const needsPage = words[0] === 'export'
  if (isCheckout) await (await import('./launcher/build.js')).ensureBuilt('cli', { needsPage })
  const onlyAsksAboutUsage = words.length === 1 && USAGE_FLAGS.includes(words[0] ?? '')
  // Recording needs no SQLite either. A second process would change the command's environment, and double its signals.
  if ((hasModernNode && !words.some(namesLargeFile)) || onlyAsksAboutUsage || words[0] === 'record')
    return void requireFromProject(...COMMAND_LINE)
  const { CONDA_RUNTIME, findRuntime, runOnModernNode } = await import('./launcher/runtime.js')
  // Node reads these certificates as it starts, and a command makes no connection.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined }
  const { availableParallelism } = await import('node:os')
  const flags = [
    ...HEAP_FLAGS,
    ...(availableParallelism() <= 2 ? FEW_CORES_FLAGS : []),
    ...(!hasModernNode && findRuntime() === CONDA_RUNTIME ? CONDA_FLAGS : []),
  ]
  return runOnModernNode([...flags, inProject(...COMMAND_LINE), ...words], { env })
})
