import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

// electron-vite moves this code into its configuration, and keeps only `import.meta.url` true.
const CORE = fileURLToPath(new URL('../src/core', import.meta.url))

/**
 * The `define` that gives a bundle the hash of the code that fills the cache.
 * @returns {Record<string, string>}
 */
export function coreDigestDefine() {
  const hash = createHash('sha256')
  const files = readdirSync(CORE, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  )
  for (const file of files.sort()) hash.update(file).update(readFileSync(join(CORE, file)))
  return { CORE_DIGEST: JSON.stringify(hash.digest('hex').slice(0, 16)) }
}
