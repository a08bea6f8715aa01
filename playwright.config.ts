import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'test/window',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // The windows share one display, and with it one focus and one clipboard.
  workers: 1,
  forbidOnly: process.env.CI !== undefined,
  reporter: 'list',
})
