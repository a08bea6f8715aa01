import { defineConfig } from 'vite'

export default defineConfig({
  build: { ssr: 'src/cli/index.ts', outDir: 'out/cli', target: 'node22' },
  // One bundle starts faster than a tree of modules. Native code cannot be bundled.
  ssr: { noExternal: true, external: ['better-sqlite3'] },
})
