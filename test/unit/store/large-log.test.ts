// From 32 MiB on, a worker reads the file for itself.
import * as fs from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect } from 'vitest'
import { moduleGraph } from '../../../bench/inputs/module-graph.js'
import { walkLog } from '../../../bench/inputs/walk-log.js'
import { listCache } from '../../../src/core/store/cache-folder'
import { indexLog } from '../../../src/core/store/index-log'
import { fixtureBytes, fixturePath } from '../../support/fixtures'
import { test } from '../../support/workspace'

const padding = `2025-03-04T09:00:00.000Z [TRACE] padding: ${'x'.repeat(1000)}\n`.repeat(33_000)
const walk = [...walkLog(moduleGraph(2500))].join('')
const large = Buffer.concat([Buffer.from(walk + padding), fixtureBytes('tf-1.15-slow')])
const lastLine = large
  .toString('utf8', large.length - 500)
  .split('\n')
  .at(-2)

test.for([
  ['large.log', () => large],
  // Hardly compressed, since a gzip file is judged by its own size.
  ['large.log.gz', () => gzipSync(large, { level: 0 })],
] as const)(
  '%s gives its runs, its output and, once it has grown, still its lines',
  async ([name, bytes], { workspace }) => {
    const path = workspace.write(name, bytes())
    const reader = await workspace.open(path, fixturePath('tf-1.15-slow-ui'))
    const { runs, sizeBytes } = reader.log()
    expect(sizeBytes).toBe(large.length)
    expect(runs).toMatchObject([
      { walks: [{ vertexCount: 2500, edges: 'complete' }] },
      { outcome: 'success' },
    ])
    fs.appendFileSync(path, 'more\n')
    const line = large.toString('latin1').split('\n').length - 1
    expect(reader.lines({ firstLine: line, lastLine: line })[0].text).toBe(lastLine)
  },
)

test.for([
  ['cut short', (path: string) => fs.truncateSync(path, 1000)],
  ['changed', (path: string) => fs.writeFileSync(path, '1999', { flag: 'r+' })],
] as const)(
  'a large log that is %s while it is indexed is refused',
  async ([words, change], { workspace }) => {
    const path = workspace.write('large.log', large)
    let isChanged = false
    const onProgress = ({ revision }: { revision: number }) => {
      if (revision === 0 || isChanged) return
      isChanged = true
      change(path)
    }
    const indexing = indexLog({ log: { kind: 'file', path } }, { browsable: true, onProgress })
    await expect(indexing).rejects.toThrow(words)
    expect(listCache()).toEqual([])
  },
)
