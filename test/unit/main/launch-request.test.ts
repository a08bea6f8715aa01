import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { parseLaunchRequests } from '../../../src/main/launch-request'

const HERE = resolve('some folder')

test("Chromium's switches alone open one empty window", () => {
  expect(parseLaunchRequests(['--no-sandbox', '--log-level=3'], HERE)).toMatchObject([{ log: null }])
})

test('a log comes with its options, and paths are taken from the working folder', () => {
  expect(parseLaunchRequests(['--disable-gpu', '--follow', '--with=out.txt', 'a.log'], HERE)).toEqual([
    { log: resolve(HERE, 'a.log'), follow: true, attached: resolve(HERE, 'out.txt'), temporary: false },
  ])
})

test('each file from a file manager gets a window, whether it is a path or a URL', () => {
  const paths = [resolve('déjà vu.log'), resolve('100% é.log')]
  const requests = parseLaunchRequests([paths[0]!, pathToFileURL(paths[1]!).href], HERE)
  expect(requests.map(({ log }) => log)).toEqual(paths)
})
