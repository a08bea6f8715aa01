// Remakes the pictures in docs/images from the real window. Give names to remake only those.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { ensureBuilt } from '../bin/launcher/build.js'
import { inProject } from '../bin/launcher/project.js'
import { runScript, say } from '../bin/launcher/run.js'
import { hasDisplay } from '../bin/launcher/system-packages.js'
import { runWithDisplay } from './lib/display.js'
import { photograph, resizeWindow, setTheme, showView } from './lib/photograph.js'

/**
 * @typedef {object} Picture
 * @property {string} log Gzipped, in the project.
 * @property {string} view
 * @property {'light' | 'dark'} [theme]
 * @property {(page: import('@playwright/test').Page) => Promise<unknown>} [prepare]
 */

const SAMPLE = 'resources/sample.log.gz'

/** @type {Record<string, Picture>} */
const PICTURES = {
  timeline: { log: SAMPLE, view: 'Timeline' },
  overview: { log: SAMPLE, view: 'Overview' },
  hang: { log: 'test/fixtures/tf-1.5-hang.log.gz', view: 'Timeline', theme: 'dark' },
  cycle: { log: 'test/fixtures/tf-1.15-cycle.log.gz', view: 'Graph' },
  export: { log: SAMPLE, view: 'Timeline', prepare: (page) => page.keyboard.press('ControlOrMeta+e') },
}

/**
 * @param {string} name
 * @param {Picture} picture
 */
async function remake(name, { log, view, theme = 'light', prepare }) {
  const { launchWindow, waitForLog } = await import('./lib/drive-window.js')
  const folder = mkdtempSync(join(tmpdir(), 'walkscope-screenshot-'))
  const unpacked = join(folder, basename(log, '.gz'))
  writeFileSync(unpacked, gunzipSync(readFileSync(inProject(log))))
  const { app, page } = await launchWindow([unpacked], folder)
  try {
    await resizeWindow(app, 1440, 860)
    await setTheme(page, theme)
    await waitForLog(page)
    await showView(page, view)
    await prepare?.(page)
    await page.mouse.move(0, 0)
    await photograph(page, inProject('docs', 'images', `${name}.png`))
    say(`Made docs/images/${name}.png`)
  } finally {
    await app.close()
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
}

await runScript(async () => {
  if (!hasDisplay()) return runWithDisplay(process.argv.slice(1))
  await ensureBuilt('app')
  const wanted = process.argv.slice(2)
  for (const [name, picture] of Object.entries(PICTURES)) {
    if (wanted.length === 0 || wanted.includes(name)) await remake(name, picture)
  }
})
