import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fixtureBytes, fixturePath } from '../support/fixtures'
import { panesOf } from '../support/panes'
import { expect, test } from '../support/window'

test('finding lines without grep', async ({ launch }) => {
  const lines = fixtureBytes('tf-1.15-aws-throttled').toString().split('\n')
  const numbersOf = (pattern: RegExp) => lines.flatMap((line, at) => (pattern.test(line) ? [at + 1] : []))
  const { page, app } = await launch(fixturePath('tf-1.15-aws-throttled'))
  const { log, logList, logRows, logCursor, search, details } = panesOf(page)
  const cursorLine = logCursor.getByRole('rowheader')
  const progress = log.getByRole('status')

  await test.step('a search counts its lines, and steps through them', async () => {
    const found = numbersOf(/retrying request/i)
    await expect(logRows.first()).toBeVisible()
    await page.keyboard.press('/')
    await page.keyboard.type('RETRYING request')
    await page.keyboard.press('Enter')
    await expect(progress).toHaveText(`1 of ${found.length} lines`)
    await expect(cursorLine).toHaveText(String(found[0]))
    await expect(logCursor.locator('mark').first()).toHaveText('retrying request')
    await expect(log.locator('.log-marks')).toBeVisible()
    await page.keyboard.press('Shift+Enter')
    await expect(cursorLine).toHaveText(String(found.at(-1)))
  })

  await test.step('a malformed expression is explained, and a runaway one is cancelled', async () => {
    await page.getByRole('button', { name: 'Regular expression' }).click()
    await search.fill('(')
    await search.press('Enter')
    await expect(progress).toContainText('not a regular expression')
    await search.fill('(.*)*(.*)*#{9}')
    await search.press('Enter')
    await log.getByRole('button', { name: 'Cancel' }).click()
    await expect(progress).toContainText('stopped at')
    await search.fill('Starting graph walk: walk(Plan|Apply)')
    await search.press('Enter')
    await expect(progress).toHaveText(
      `1 of ${numbersOf(/Starting graph walk: walk(Plan|Apply)/).length} lines`,
    )
    await expect(logCursor).toContainText('Starting graph walk: walkPlan')
  })

  await test.step('the filters leave out other levels and other sources', async () => {
    await log.getByRole('combobox', { name: 'Level' }).selectOption('INFO')
    await expect(logRows.filter({ hasText: /TRACE|DEBUG/ })).toHaveCount(0)
    await log.getByRole('combobox', { name: 'Level' }).selectOption('DEBUG')
    await log.getByRole('combobox', { name: 'Provider' }).selectOption('aws')
    await expect(logRows.filter({ hasNotText: /(DEBUG|INFO|WARN|ERROR) +aws / })).toHaveCount(0)
    await expect(logRows.first()).toBeVisible()
  })

  await test.step('going to a line opens its fold and lifts the filters that hide it', async () => {
    const inDump = numbersOf(/^aws_\S+ - \*terraform\./).at(-1)!
    await page.keyboard.press('ControlOrMeta+g')
    await page.keyboard.type(String(inDump))
    await page.keyboard.press('Enter')
    await expect(cursorLine).toHaveText(String(inDump))
    await expect(logList).toBeFocused()
    await page.keyboard.press('ControlOrMeta+c')
    await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe(lines[inDump - 1])
  })

  await test.step('a line leads to its vertex', async () => {
    await search.fill('Starting apply for aws_ssm_parameter.db_password')
    await search.press('Enter')
    await logCursor.getByRole('button', { name: /db_password/ }).click()
    await expect(details.getByRole('heading').first()).toHaveText('aws_ssm_parameter.db_password')
    await expect(logCursor).toContainText('Starting apply')
    await details.getByRole('button', { name: 'Clear the selection' }).click()
    await expect(logRows.filter({ hasNotText: 'db_password' }).first()).toBeVisible()
    await expect(logCursor).toContainText('Starting apply')
  })
})

test('scrolling a log that is taller than a browser allows', async ({ launch, folder }) => {
  // At 19 pixels a row, this is past the limit of about 33.5 million pixels.
  const FILLER_LINES = 2_000_000
  const path = join(folder, 'tall.log')
  const stamp = '2024/01/02 03:04:05'
  writeFileSync(
    path,
    `${stamp} [INFO] Terraform version: 0.12.31\n${`${stamp} [TRACE] x\n`.repeat(FILLER_LINES)}${stamp} [WARN] the end\n`,
  )
  const { page } = await launch(path)
  const { log, logList, logRows, logCursor } = panesOf(page)

  await expect(logList).toHaveAttribute('aria-rowcount', String(FILLER_LINES + 2))
  await logList.press('End')
  await expect(logCursor).toContainText(`${FILLER_LINES + 2}03:04:05 WARN  the end`)
  await expect(logCursor).toBeInViewport({ ratio: 0.5 })
  await logList.press('ArrowUp')
  await expect(logCursor.getByRole('rowheader')).toHaveText(String(FILLER_LINES + 1))

  await log.locator('.log-scrollbar').click()
  const firstShown = async () => Number(await logRows.first().getByRole('rowheader').textContent())
  await expect.poll(async () => Math.round((10 * (await firstShown())) / FILLER_LINES)).toBe(5)
  const before = await firstShown()
  await logList.hover()
  await page.mouse.wheel(0, 19 * 3)
  await expect.poll(firstShown).toBe(before + 3)
})
