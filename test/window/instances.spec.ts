import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { isolatedEnvironment } from '../../scripts/lib/drive-window.js'
import { fixtureBytes, fixturePath } from '../support/fixtures'
import { expect, expectState, test, windowTitles } from '../support/window'

const LAUNCHER = join(import.meta.dirname, '../../bin/walkscope.js')

test('the command opens a new window in the running app', async ({ launch, folder }) => {
  const { app, page } = await launch(fixturePath('tf-1.15-slow'))
  const temporary = join(folder, 'temporary')
  mkdirSync(temporary)
  const walkscope = async (words: string[], input?: Buffer) => {
    const env = { ...isolatedEnvironment(folder), TMPDIR: temporary, TEMP: temporary }
    const opened = app.waitForEvent('window')
    const command = promisify(execFile)(process.execPath, [LAUNCHER, ...words], { cwd: folder, env })
    command.child.stdin!.end(input)
    expect((await command).stdout).toBe('')
    await (await opened).waitForURL(/index\.html$/)
    return opened
  }
  const pipedCopies = () => readdirSync(temporary).filter((name) => name.startsWith('walkscope-'))

  await test.step('for a relative path with spaces and accents', async () => {
    writeFileSync(join(folder, 'mon été.log'), fixtureBytes('tf-0.12-failure'))
    await expectState(await walkscope(['mon été.log']), { main: { fileName: 'mon été.log', phase: 'ready' } })
    expect(await windowTitles(app)).toEqual(['mon été.log — Walkscope', 'tf-1.15-slow.log.gz — Walkscope'])
  })

  await test.step('for standard input, whose copy goes with its window', async () => {
    const piped = await walkscope(['-'], fixtureBytes('tf-1.3-slow'))
    await expectState(piped, { main: { fileName: 'standard input', phase: 'ready' } })
    expect(pipedCopies()).toHaveLength(1)
    await (await app.browserWindow(piped)).evaluate((window) => window.close())
    await expect.poll(pipedCopies).toEqual([])
  })

  await expectState(page, { main: { fileName: 'tf-1.15-slow.log.gz' }, recentFiles: [{}, {}] })
})

test('the theme and the recent files outlast the app', async ({ launch }) => {
  const first = await launch(fixturePath('tf-1.15-slow'))
  await first.clickMenu('Dark')
  await first.app.close()
  const { page } = await launch()
  await expectState(page, { main: null, recentFiles: [{ fileName: 'tf-1.15-slow.log.gz' }] })
  expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true)
})
