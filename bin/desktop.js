// The entry point of the desktop packages. Their fuses keep Electron from acting as Node, so subcommands run in
// the main process, before it connects to a display. Words after "--" are a command line; others are files.
import { closeSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { app } from 'electron'
import { inProject, requireFromProject } from './launcher/project.js'
import { runScript } from './launcher/run.js'
import { hasDisplay, lacksGraphics } from './launcher/system-packages.js'
import { startWithRequest } from './launcher/window-request.js'

/** Chromium has changed the environment by now. So for `record`, the Linux package's script passes the user's on. */
function userEnvironment() {
  if (!app.commandLine.hasSwitch('environment-fd')) return process.env
  const descriptor = Number(app.commandLine.getSwitchValue('environment-fd'))
  const entries = readFileSync(descriptor, 'utf8').split('\0').filter(Boolean)
  closeSync(descriptor)
  return Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2)))
}

/** @param {string[]} words */
async function startApp(words) {
  if (lacksGraphics(dirname(process.execPath))) app.disableHardwareAcceleration()
  process.argv = [process.execPath, ...words]
  await import(pathToFileURL(inProject('out', 'main', 'index.js')).href)
}

/**
 * Resolves as soon as the app has started, and ends the process if the command needs no window.
 * @param {string[]} words
 */
async function runCommandLine(words) {
  /** @type {import('./launcher/project.js').CommandLine} */
  const { main } = requireFromProject('out', 'cli', 'index.cjs')
  const started = Promise.withResolvers()
  const start = (/** @type {string[]} */ appWords) =>
    startApp(appWords).then(() => (started.resolve(true), 0))
  const ended = runScript(() =>
    main(words, async (request) => (hasDisplay() ? startWithRequest(request, start) : null), {
      ownCommand: [
        process.execPath,
        ...process.argv.slice(1, separator + 1).filter((word) => !word.startsWith('--environment-fd')),
      ],
      environment: userEnvironment(),
    }),
  )
  if (!(await Promise.race([started.promise, ended]))) app.exit(Number(process.exitCode ?? 0))
}

// Electron does not become ready until this module has finished.
const separator = process.argv.indexOf('--')
if (separator < 0) await startApp(process.argv.slice(1))
else await runCommandLine(process.argv.slice(separator + 1))
