// Makes this platform's desktop package in dist/, from the Electron that `npm start` uses.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { buildAll } from '../bin/launcher/build.js'
import { inProject, ROOT, toolScript } from '../bin/launcher/project.js'
import { isOnPath, runScript, runStep, say } from '../bin/launcher/run.js'
import { ensureRuntime } from '../bin/launcher/runtime.js'
import { makeDebianPackage } from './lib/debian-package.js'

/** @param {string} runtime */
async function runElectronBuilder(runtime) {
  const copy = inProject('dist', 'electron')
  rmSync(copy, { recursive: true, force: true })
  // conda-forge's build holds a link to nowhere.
  cpSync(runtime, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => existsSync(path) })
  for (const unused of ['version', 'resources/default_app.asar']) rmSync(join(copy, unused), { force: true })
  const version = readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, '')
  const settings = [`--config.electronDist=${copy}`, `--config.electronVersion=${version}`, '--publish=never']
  await runStep(process.execPath, [toolScript('electron-builder'), ...settings, ...process.argv.slice(2)], {
    cwd: ROOT,
    env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
  })
  rmSync(copy, { recursive: true })
}

await runScript(async () => {
  await buildAll()
  await runElectronBuilder((await ensureRuntime()).folder)
  // Its package is there only once the build has installed it.
  await (await import('./lib/check-fuses.js')).checkFuses()
  if (process.platform !== 'linux') return
  const appFolder = inProject(
    'dist',
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
  )
  if (isOnPath('dpkg-deb')) say(`Made ${await makeDebianPackage(appFolder)}`)
  else
    say(`Made ${appFolder}. A .deb needs dpkg-deb; for an AppImage run: npm run dist -- --linux dir AppImage`)
})
