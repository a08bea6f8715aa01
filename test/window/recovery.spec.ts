import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ElectronApplication } from '@playwright/test'
import { fixtureBytes, fixturePath } from '../support/fixtures'
import { expect, expectState, test } from '../support/window'

const processIds = (app: ElectronApplication, role: string) =>
  app.evaluate(
    (electron, wanted) =>
      electron.app.getAppMetrics().flatMap(({ name, pid }) => (name === wanted ? [pid] : [])),
    `Walkscope ${role}`,
  )

async function kill(app: ElectronApplication, role: string) {
  await expect.poll(() => processIds(app, role)).toHaveLength(1)
  process.kill((await processIds(app, role))[0]!, 'SIGKILL')
}

test('a process that dies is reported and replaced', async ({ launch }) => {
  const { app, page, clickMenu } = await launch(fixturePath('tf-1.15-slow'))
  const version = () =>
    page.evaluate(() => walkscope.query('log', {}).then(({ runs }) => runs[0].version, String))

  await test.step('the reader', async () => {
    await kill(app, 'reader')
    await expect(page.getByText(/process that was reading tf-1.15-slow.log.gz stopped/)).toBeVisible()
    expect(await version()).toMatch(/^1\.15/)
  })

  await test.step('a query that never ends is cancelled with its process', async () => {
    const endless = 'with recursive n(x) as (select 1 union all select x from n) select count(*) from n'
    const outcome = page.evaluate((query) => walkscope.sql(query).catch(String), endless)
    await expect.poll(() => processIds(app, 'sql')).toHaveLength(1)
    expect(await version()).toMatch(/^1\.15/)
    await page.evaluate(() => walkscope.cancelSql())
    expect(await outcome).toContain('cancelled')
    await expect.poll(() => processIds(app, 'sql')).toEqual([])
    expect((await page.evaluate(() => walkscope.sql('select 7'))).rows).toEqual([[7]])
  })

  await test.step('the page', async () => {
    const text = await app.evaluate(async ({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]!
      const reloaded = new Promise((resolve) => webContents.once('did-finish-load', resolve))
      process.kill(webContents.getOSProcessId(), 'SIGKILL')
      await reloaded
      // Playwright cannot drive a page that has crashed once.
      for (;;) {
        const shown = await webContents.executeJavaScript('document.body.innerText')
        if (shown.includes('tf-1.15-slow')) return shown
      }
    })
    expect(text).toMatch(/The window stopped \(.+\) and was reloaded/)
    await clickMenu('Close Log')
  })
})

test('an indexer that dies is started again, once', async ({ launch, folder }) => {
  const log = join(folder, 'run.log')
  writeFileSync(log, fixtureBytes('tf-1.15-slow'))
  // Following keeps the indexer alive.
  const { app, page } = await launch(log, { args: ['--follow'] })
  await kill(app, 'indexer')
  await expectState(page, { main: { phase: 'following' }, problem: expect.stringContaining('started over') })
  await kill(app, 'indexer')
  await expectState(page, { main: null, problem: expect.stringContaining('did not help') })
})

test('cancelling a long read brings back the log that was open', async ({ launch, folder }) => {
  const long = join(folder, 'long.log')
  writeFileSync(long, Buffer.concat(Array(100).fill(fixtureBytes('tf-1.15-slow'))))
  const { app, page, answerDialog } = await launch(fixturePath('tf-1.3-slow'))
  await answerDialog(long)
  await page.evaluate(async () => {
    await walkscope.chooseFile('main')
    walkscope.closeLog('main')
  })
  await expect.poll(() => processIds(app, 'indexer')).toEqual([])
  await expectState(page, { main: { fileName: 'tf-1.3-slow.log.gz', phase: 'ready' }, problem: null })
})
