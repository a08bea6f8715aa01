import { fixturePath } from '../support/fixtures'
import { expect, test } from '../support/window'

test('a throttled request leads to its resource and its line', async ({ launch }) => {
  const { page, app } = await launch(fixturePath('tf-1.15-aws-throttled'))
  await page.getByRole('button', { name: 'Show the calls' }).click()
  const totals = page.getByRole('row', { name: /SSM\/PutParameter/, expanded: true })
  await expect(totals).toContainText('4 throttled')
  await expect(page.getByRole('row', { name: /SSM\/PutParameter/, selected: true })).toContainText(
    'throttled',
  )

  await page.getByRole('combobox', { name: 'Kind of call' }).selectOption('Failed or retried')
  await page.getByRole('combobox', { name: 'Totals by' }).selectOption('nothing')
  await page.getByRole('row', { name: /setting\[8\].*throttled/ }).click()
  await expect(page.getByRole('heading', { name: 'aws_ssm_parameter.setting[8]' })).toBeVisible()
  await expect(page.getByText(/HTTP Request Sent/).first()).toBeVisible()

  await test.step('the smallest window keeps the result in sight, and every control in reach', async () => {
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(900, 560))
    await page.getByRole('button', { name: 'View options' }).click()
    await page.getByRole('combobox', { name: 'Totals by' }).selectOption('operation')
    await expect(page.getByText('4 throttled')).toBeInViewport({ ratio: 1 })
  })
})
