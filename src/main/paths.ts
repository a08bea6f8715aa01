import { join } from 'node:path'
import { app } from 'electron'

const inApp = (...parts: string[]): string => join(app.getAppPath(), ...parts)

export const RENDERER_FOLDER = inApp('out', 'renderer')
export const PRELOAD_SCRIPT = inApp('out', 'preload', 'index.cjs')
export const INDEXER_SCRIPT = inApp('out', 'main', 'indexer.js')
export const WORKER_SCRIPT = inApp('out', 'main', 'worker.js')
export const ICON = inApp('resources', 'icon.png')
// A desktop package keeps the sample outside its archive, where it can be opened like any other file.
export const SAMPLE_LOG = join(
  app.getAppPath().replace(/\.asar$/, '.asar.unpacked'),
  'resources',
  'sample.log.gz',
)
