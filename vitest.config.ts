import { defineConfig } from 'vitest/config'
import { coreDigestDefine } from './scripts/core-digest.js'

export default defineConfig({
  define: coreDigestDefine(),
  test: { include: ['test/unit/**/*.test.ts'], testTimeout: 60_000, maxWorkers: '100%' },
})
