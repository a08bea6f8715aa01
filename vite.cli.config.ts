import { defineConfig } from 'vite'
import { bundledViewer } from './scripts/bundled-viewer.js'
import { bundledWorker } from './scripts/bundled-worker.js'
import { coreDigestDefine } from './scripts/core-digest.js'

export default defineConfig({
  define: coreDigestDefine(),
  plugins: [bundledWorker(), bundledViewer()],
  build: {
    ssr: 'src/cli/index.ts',
    outDir: 'out/cli',
    // Node loads CommonJS faster: it need not wrap each of its own modules, nor link the chunks.
    rolldownOptions: {
      // web-tree-sitter holds an `eval` for features that the HCL grammar does not use.
      checks: { pluginTimings: false, eval: false },
      output: {
        format: 'cjs',
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
        // The launcher runs the chunks as scripts, which have `require` alone.
        dynamicImportInCjs: false,
      },
    },
    target: 'node22',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
  },
  // One bundle starts faster than a tree of modules. Native code cannot be bundled.
  ssr: { noExternal: true, external: ['better-sqlite3'] },
})
