import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fixturePath } from '../support/fixtures'
import { expect, test } from '../support/window'

test('two logs are compared, zoom together and are exported', async ({ launch, folder }) => {
  const { page, answerDialog } = await launch(fixturePath('tf-1.15-random-p2'))
  const dialog = page.getByRole('dialog', { name: 'Compare two runs' })
  const verdict = dialog.getByRole('region', { name: 'Verdict' })
  const openOther = async (name: string) => {
    await answerDialog(fixturePath(name))
    await dialog.getByRole('button', { name: 'Open another log…' }).click()
  }
  await page.getByRole('button', { name: 'Compare…' }).click()

  await test.step('the verdict names parallelism, either way round', async () => {
    await openOther('tf-1.15-random-p10')
    await expect(verdict).toContainText(/slower.*-parallelism went from 10 to 2/)
    await dialog.getByRole('button', { name: 'Swap before and after' }).click()
    await expect(verdict).toContainText(/faster.*-parallelism went from 2 to 10/)
  })
  await test.step('both timelines show one range', async () => {
    const charts = dialog.locator('canvas[role=img]')
    const ranges = () =>
      charts.evaluateAll((all) => all.map((chart) => /[\d.]+ s to [\d.]+ s/.exec(chart.ariaLabel!)?.[0]))
    await expect(charts).toHaveCount(2)
    await expect.poll(ranges).not.toContain(undefined)
    const [whole] = await ranges()
    await charts.last().hover({ force: true })
    await page.keyboard.press('w')
    await expect.poll(ranges).not.toContain(whole)
    const [before, after] = await ranges()
    expect(before).toBe(after)
  })
  await test.step('the SVG holds the verdict and both walks', async () => {
    await answerDialog(join(folder, 'comparison.svg'))
    await dialog.getByRole('button', { name: 'Save SVG…' }).click()
    await expect(dialog).toContainText('Saved comparison.svg')
    expect(readFileSync(join(folder, 'comparison.svg'), 'utf8')).toMatch(
      /faster.*Before: .*p2.*After: .*p10/s,
    )
  })
  await test.step('another configuration has nothing in common', async () => {
    await openOther('tf-0.12-failure')
    await expect(dialog).toContainText('These runs have nothing in common')
  })
})
