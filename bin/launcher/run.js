import { existsSync } from 'node:fs'
import { constants } from 'node:os'
import { delimiter, join } from 'node:path'

/** @typedef {import('node:child_process').SpawnOptions} SpawnOptions */

/** Something is missing that the user can supply. The message says how. */
export class SetupError extends Error {}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

/** better-sqlite3 crashes on a Node without Node-API 10, which came with 22.14. */
export const hasModernNode = major >= 24 || (major === 22 && minor >= 14)

export const isRoot = process.getuid?.() === 0

/**
 * Set-up speaks on standard error alone, so that standard output holds only a command's result.
 * @param {string} message
 */
export const say = (message) => console.error(`walkscope: ${message}`)

/** @param {string} program */
export const isOnPath = (program) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))

/**
 * Runs a program in the foreground, passes on the signals that would end it, and gives its exit status.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function run(program, args, options) {
  const { spawn } = await import('node:child_process')
  const child = spawn(program, args, { stdio: 'inherit', ...options })
  const signals = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])
  const forward = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal)
  for (const signal of signals) process.on(signal, forward)
  try {
    return await new Promise((resolve, reject) => {
      child.once('error', (error) => reject(new SetupError(`Could not start ${program}: ${error.message}`)))
      child.once('exit', (status, signal) =>
        resolve(signal ? 128 + constants.signals[signal] : (status ?? 1)),
      )
    })
  } finally {
    for (const signal of signals) process.off(signal, forward)
  }
}

/**
 * Runs a step of set-up. It leaves standard input and output alone: they belong to the user's command.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export async function runStep(program, args, options) {
  const status = await run(program, args, { stdio: ['ignore', 2, 2], ...options })
  if (status !== 0)
    throw new SetupError(`This step failed with status ${status}: ${program} ${args.join(' ')}`)
}

/**
 * Runs npm on `folder` itself, even from within `npm install --global`, whose settings it would inherit.
 * @param {string[]} args
 * @param {string} folder
 */
export function runNpm(args, folder) {
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']
  const local = ['--global=false', '--location=project', '--prefix=.', '--dry-run=false']
  // On Windows npm is a batch file, which only a shell can start.
  return runStep('npm', [...args, ...quiet, ...local], { cwd: folder, shell: process.platform === 'win32' })
}

/**
 * The frame of an entry point: sets the exit status, and shows a `SetupError` without a stack.
 * @param {() => Promise<number | void>} script
 */
export async function runScript(script) {
  try {
    process.exitCode = (await script()) ?? process.exitCode
  } catch (error) {
    failWith(error)
  }
}

/** @param {unknown} error */
export function failWith(error) {
  if (!(error instanceof SetupError)) throw error
  say(error.message)
  process.exitCode = 1
}
