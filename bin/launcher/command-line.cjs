// Runs the built command line on this Node. An older Node starts this file anew, under Electron's.
// It is CommonJS, since Electron would have to compile Node's loader of ES modules first.
const paths = require('node:path')
const compiled = require('./compiled.cjs')

const { main } = /** @type {import('./project.js').CommandLine} */ (
  compiled.requireCompiled(paths.join(__dirname, '..', '..', 'out', 'cli', 'index.cjs'))
)

// A command that never ends by itself must not pass for one that went well.
process.exitCode = 1
main(process.argv.slice(2), async (request) => (await import('./window.js')).openWindow(request), {
  ownCommand: [process.execPath, paths.join(__dirname, '..', 'walkscope.js')],
  environment: process.env,
}).then(
  (status) => (process.exitCode = status),
  async (error) => (await import('./run.js')).failWith(error),
)
