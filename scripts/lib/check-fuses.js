import { existsSync, readdirSync } from 'node:fs'
import { FuseV1Options as Fuse, getCurrentFuseWire } from '@electron/fuses'
import { inProject } from '../../bin/launcher/project.js'
import { say, SetupError } from '../../bin/launcher/run.js'

const APP_NAMES = ['walkscope', 'Walkscope.app', 'Walkscope.exe']

/** A binary holds each fuse as the character "0" or "1". */
const WANTED = /** @type {const} */ ([
  [Fuse.RunAsNode, '0'],
  [Fuse.EnableNodeOptionsEnvironmentVariable, '0'],
  [Fuse.EnableNodeCliInspectArguments, '0'],
  [Fuse.GrantFileProtocolExtraPrivileges, '0'],
  [Fuse.EnableEmbeddedAsarIntegrityValidation, '1'],
  [Fuse.OnlyLoadAppFromAsar, '1'],
])

/** Reads the fuses back from each app in dist/. */
export async function checkFuses() {
  const apps = readdirSync(inProject('dist'))
    .flatMap((folder) => APP_NAMES.map((name) => inProject('dist', folder, name)))
    .filter(existsSync)
  if (apps.length === 0) throw new SetupError('electron-builder left no app in dist/.')
  for (const app of apps) {
    const wire = await getCurrentFuseWire(app)
    const wrong = WANTED.filter(([fuse, state]) => wire[fuse] !== state.charCodeAt(0))
    if (wrong.length > 0) throw new SetupError(`${app} has wrong fuses: ${wrong.map(([fuse]) => Fuse[fuse])}`)
    say(`The fuses of ${app} are as they should be.`)
  }
}
