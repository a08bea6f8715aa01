import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '..', '..')

/** @param {string[]} parts */
export const inProject = (...parts) => join(ROOT, ...parts)

/** @typedef {(request: import('./window-request.js').WindowRequest) => Promise<number | null>} OpenWindow */

/** @typedef {{ ownCommand: string[], environment: NodeJS.ProcessEnv }} Launch */

/** @typedef {{ main(words: string[], openWindow: OpenWindow, launch: Launch): Promise<number> }} CommandLine */

/** @param {string[]} parts */
export const requireFromProject = (...parts) => createRequire(import.meta.url)(inProject(...parts))

/** An installed package comes built, and has no source. */
export const isCheckout = existsSync(inProject('src'))

/**
 * @template Shape
 * @param {string} path
 * @returns {Shape}
 */
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

/** @returns {{ version: string, description: string, dependencies: Record<string, string>, devDependencies: Record<string, string> }} */
export const manifest = () => readJson(inProject('package.json'))

/**
 * The script behind a package's command. Running it by path works with any Node, and needs no shell.
 * @param {string} packageName
 * @param {string} [command]
 */
export function toolScript(packageName, command = packageName) {
  /** @type {{ bin: Record<string, string> }} */
  const { bin } = readJson(inProject('node_modules', packageName, 'package.json'))
  return inProject('node_modules', packageName, bin[command] ?? command)
}
