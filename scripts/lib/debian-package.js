// electron-builder makes a .deb with fpm, which it has to download. dpkg-deb does it on a closed network too.
import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inProject, manifest } from '../../bin/launcher/project.js'
import { runStep } from '../../bin/launcher/run.js'
import { LIBRARY_PACKAGES } from '../../bin/launcher/system-packages.js'

const APP_FOLDER = 'opt/Walkscope'

const SYSTEM_FILES = {
  'usr/bin/walkscope': 'resources/linux/walkscope',
  'usr/share/applications/walkscope.desktop': 'resources/linux/walkscope.desktop',
  'usr/share/icons/hicolor/512x512/apps/walkscope.png': 'resources/icon.png',
  'usr/share/icons/hicolor/scalable/apps/walkscope.svg': 'resources/icon.svg',
  'usr/share/doc/walkscope/copyright': 'LICENSE',
}

/**
 * Gives the path of the package.
 * @param {string} appFolder What electron-builder has made.
 */
export async function makeDebianPackage(appFolder) {
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch
  const tree = inProject('dist', 'deb')
  const output = inProject('dist', `walkscope_${manifest().version}_${architecture}.deb`)
  rmSync(tree, { recursive: true, force: true })
  cpSync(appFolder, join(tree, APP_FOLDER), { recursive: true })
  for (const [to, from] of Object.entries(SYSTEM_FILES)) cpSync(inProject(from), join(tree, to))
  mkdirSync(join(tree, 'DEBIAN'))
  writeFileSync(join(tree, 'DEBIAN', 'control'), controlFile(tree, architecture))
  await runStep('chmod', ['-R', 'u=rwX,go=rX', tree])
  // Chromium falls back on this helper for its sandbox where user namespaces are restricted.
  chmodSync(join(tree, APP_FOLDER, 'chrome-sandbox'), 0o4755)
  await runStep('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z6', '--build', tree, output])
  rmSync(tree, { recursive: true })
  return output
}

/**
 * @param {string} tree
 * @param {string} architecture
 */
function controlFile(tree, architecture) {
  const { version, description } = manifest()
  const fields = {
    Package: 'walkscope',
    Version: version,
    Architecture: architecture,
    Maintainer: 'Walkscope contributors',
    'Installed-Size': parseInt(execFileSync('du', ['-sk', tree], { encoding: 'utf8' })),
    Depends: Object.values(LIBRARY_PACKAGES)
      .map((name) => `${name}t64 | ${name}`)
      .join(', '),
    Section: 'devel',
    Priority: 'optional',
    Description: description,
  }
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join('')
}
