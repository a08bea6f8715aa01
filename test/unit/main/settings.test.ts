import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { listRecentFiles, recentPath, rememberFile } from '../../../src/main/recent-files'
import { SettingsFile } from '../../../src/main/settings'

let folder: string
let path: string

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'walkscope-settings-'))
  path = join(folder, 'settings.json')
})
afterEach(() => rmSync(folder, { recursive: true }))

const keptCopies = () =>
  readdirSync(folder)
    .filter((name) => name.includes('.damaged'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))

test('settings last from one start to the next, in a file that names its version', () => {
  new SettingsFile(path).update({ theme: 'dark', paneSizes: { log: 240 } })
  expect(new SettingsFile(path).get()).toMatchObject({ theme: 'dark', paneSizes: { log: 240 } })
  expect(JSON.parse(readFileSync(path, 'utf8')).version).toBe(1)
  expect(readdirSync(folder)).toEqual(['settings.json'])
})

test.each(['{"version": 1, "theme": "da', '', '[]', '{"theme": "dark"}'])(
  'the damaged file %j gives the defaults, and is kept',
  (text) => {
    writeFileSync(path, text)
    const settings = new SettingsFile(path)
    expect(settings.get().theme).toBe('system')
    settings.update({ theme: 'light' })
    settings.update({ theme: 'dark' })
    expect(keptCopies()).toEqual([text])
    expect(new SettingsFile(path).get().theme).toBe('dark')
  },
)

test('a second damaged file does not replace the copy of the first', () => {
  for (const text of ['first', 'second']) {
    writeFileSync(path, text)
    new SettingsFile(path).update({ theme: 'dark' })
  }
  expect(keptCopies().sort()).toEqual(['first', 'second'])
})

test('one bad value costs no other, and unknown fields stay', () => {
  const text = JSON.stringify({ version: 1, theme: 'sepia', recentFiles: ['/a.log'], extra: 7 })
  writeFileSync(path, text)
  new SettingsFile(path).update({ paneSizes: { log: 1 } })
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ recentFiles: ['/a.log'], extra: 7 })
  expect(keptCopies()).toEqual([text])
})

test('the file of a newer Walkscope is read as far as it is understood, and never written', () => {
  const text = JSON.stringify({ version: 2, theme: 'dark', recentFiles: [{ path: '/a.log' }] })
  writeFileSync(path, text)
  const settings = new SettingsFile(path)
  expect(settings.get()).toMatchObject({ theme: 'dark', recentFiles: [] })
  settings.update({ theme: 'light' })
  expect(settings.get().theme).toBe('light')
  expect(readFileSync(path, 'utf8')).toBe(text)
})

test('where the file cannot be written, that is said and the settings still apply', () => {
  mkdirSync(path)
  const complain = vi.spyOn(console, 'error').mockReturnValue()
  const settings = new SettingsFile(path)
  settings.update({ theme: 'dark' })
  expect(settings.get().theme).toBe('dark')
  expect(complain).toHaveBeenCalledWith(expect.stringContaining(`could not save ${path}`))
  complain.mockRestore()
})

test('the ten newest files are remembered once each, and only their ids lead to a path', () => {
  const settings = new SettingsFile(path)
  const log = (number: number) => join(folder, `${number}.log`)
  for (const number of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 5]) rememberFile(settings, log(number))
  const recent = listRecentFiles(settings)
  expect(recent.map(({ fileName }) => parseInt(fileName))).toEqual([5, 10, 9, 8, 7, 6, 4, 3, 2, 1])
  expect(recentPath(settings, recent[0]!.id)).toBe(log(5))
  expect(recentPath(settings, log(5))).toBeUndefined()
})
