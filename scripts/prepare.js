// npm runs this before it packs Walkscope, and when it installs it from git.
import { cpSync, existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ensureBuilt } from '../bin/launcher/build.js'
import { inProject, readJson, ROOT } from '../bin/launcher/project.js'
import { runScript } from '../bin/launcher/run.js'

/**
 * For `npm install --global GIT_URL`, npm clones to a temporary folder and runs an inner `npm install` there.
 * That inherits `--global`, and so replaces the half-installed package with a link to the clone, which is then
 * deleted. This puts back the folder and its dependencies, for the outer npm to unpack the package into.
 */
function undoLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isInnerInstall } = process.env
  if (!prefix || isInnerInstall || !basename(ROOT).startsWith('git-clone')) return
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'walkscope')
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(ROOT)) return

  unlinkSync(installed)
  mkdirSync(installed)
  /** @type {{ packages: Record<string, { dev?: boolean }> }} */
  const { packages } = readJson(inProject('package-lock.json'))
  for (const [path, { dev }] of Object.entries(packages)) {
    if (path === '' || dev || !existsSync(inProject(path))) continue
    cpSync(inProject(path), join(installed, path), { recursive: true })
  }
}

await runScript(async () => {
  await ensureBuilt('cli')
  await ensureBuilt('app')
  undoLinkToTemporaryClone()
})
