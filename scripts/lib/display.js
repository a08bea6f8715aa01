import { run } from '../../bin/launcher/run.js'
import { ensureXvfb, hasDisplay, hasXvfb } from '../../bin/launcher/system-packages.js'

const SCREEN = '-screen 0 1920x1200x24'

/**
 * Runs a Node script that opens windows. On Linux it gets a virtual display where one can be had, so that the
 * user's own focus and clipboard play no part.
 * @param {string[]} args
 * @param {import('../../bin/launcher/run.js').SpawnOptions} [options]
 */
export async function runWithDisplay(args, options) {
  if (!hasDisplay()) await ensureXvfb()
  if (process.platform !== 'linux' || !hasXvfb()) return run(process.execPath, args, options)
  const env = { ...process.env, ...options?.env, WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11' }
  return run('xvfb-run', ['--auto-servernum', '-s', SCREEN, process.execPath, ...args], { ...options, env })
}
