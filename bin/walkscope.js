#!/usr/bin/env node
import module from 'node:module'
import { isCheckout, loadCommandLine } from './launcher/project.js'
import { hasModernNode, runScript } from './launcher/run.js'

// All else is imported where it is needed: this file is on the path of every command.
await runScript(async () => {
  const words = process.argv.slice(2)
  if (isCheckout) await (await import('./launcher/build.js')).ensureBuilt('cli')
  if (!hasModernNode) {
    const { runOnModernNode } = await import('./launcher/runtime.js')
    return runOnModernNode([import.meta.filename, ...words])
  }
  module.enableCompileCache()
  const { main } = await loadCommandLine()
  return main(words, async (request) => (await import('./launcher/window.js')).openWindow(request))
})
