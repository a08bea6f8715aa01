// Runs the real launcher in a tiny project, whose build tool and Electron installer are stand-ins.
import { execFile } from 'node:child_process'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'

const BUILD_TOOL = `
  const fs = require('node:fs')
  console.log('noise from the build')
  fs.mkdirSync('out/main', { recursive: true })
  fs.cpSync('src/cli', 'out/cli', { recursive: true })`

const commandLine = (result: string) => `
  exports.main = async function ([word], openWindow) {
    if (word === 'open') return openWindow({ logs: [], follow: false, attachedPath: null })
    console.log('${result}')
    return Number(word ?? 0)
  }`

let project: string

function write(path: string, text: string) {
  mkdirSync(dirname(join(project, path)), { recursive: true })
  writeFileSync(join(project, path), text, { mode: 0o755 })
}

function walkscope(words: string[] = [], variables = {}) {
  const home = { HOME: project, LOCALAPPDATA: project, XDG_CACHE_HOME: project }
  const isolated = { ...home, PATH: join(project, 'tools'), DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: '' }
  const env = { ...process.env, ...isolated, ...variables }
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(
      process.execPath,
      [join(project, 'bin/walkscope.js'), ...words],
      { env },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  )
}

beforeEach(() => {
  project = mkdtempSync(join(tmpdir(), 'walkscope launcher é-'))
  cpSync(join(import.meta.dirname, '../../../bin'), join(project, 'bin'), { recursive: true })
  write('package.json', '{ "type": "module" }')
  write('src/cli/index.cjs', commandLine('first'))
  for (const tool of ['vite', 'electron-vite']) {
    write(`node_modules/${tool}/package.json`, JSON.stringify({ bin: { [tool]: 'build.js' } }))
    write(`node_modules/${tool}/build.js`, BUILD_TOOL)
  }
  write('node_modules/electron/install.js', 'console.error("Error: no route"); process.exit(1)')
})
afterEach(() => rmSync(project, { recursive: true }))

test('a checkout is built when its source has changed, and only the result is on standard output', async () => {
  const building = expect.stringContaining('Building the command line')
  expect(await walkscope()).toEqual({ status: 0, stdout: 'first\n', stderr: building })
  expect(await walkscope(['2'])).toEqual({ status: 2, stdout: 'first\n', stderr: '' })
  write('src/cli/index.cjs', commandLine('second'))
  expect(await walkscope()).toEqual({ status: 0, stdout: 'second\n', stderr: building })
})

test('a command runs the bundle as it is now, whatever became of the bytecode that the last one kept', async () => {
  rmSync(join(project, 'src'), { recursive: true })
  write('out/cli/index.cjs', commandLine('older'))
  await walkscope()
  const [kept] = readdirSync(join(project, 'out/cli')).filter((name) => name.startsWith('.index.cjs'))
  const keptAt = join(project, 'out/cli', kept!)

  write('out/cli/index.cjs', commandLine('newer'))
  expect(await walkscope()).toEqual({ status: 0, stdout: 'newer\n', stderr: '' })
  writeFileSync(keptAt, readFileSync(keptAt, 'latin1').replace('newer', 'wrong'), 'latin1')
  expect(await walkscope()).toEqual({ status: 0, stdout: 'newer\n', stderr: '' })
  rmSync(keptAt)
  mkdirSync(keptAt)
  expect(await walkscope()).toEqual({ status: 0, stdout: 'newer\n', stderr: '' })
})

test('a command that never ends by itself does not exit as a success', async () => {
  write('src/cli/index.cjs', 'exports.main = () => new Promise(() => {})')
  expect(await walkscope()).toMatchObject({ status: 1 })
})

test('launchers that start together build once, past the lock of one that died', async () => {
  write('out/.lock', '2000000000')
  const results = await Promise.all([walkscope(), walkscope(), walkscope()])
  expect(results.map(({ stdout }) => stdout)).toEqual(['first\n', 'first\n', 'first\n'])
  expect(results.filter(({ stderr }) => stderr.includes('Building'))).toHaveLength(1)
})

test('a failed build runs nothing stale', async () => {
  await walkscope()
  write('src/cli/index.cjs', commandLine('second'))
  write('node_modules/vite/build.js', 'process.exit(3)')
  expect(await walkscope()).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('status 3'),
  })
})

test('where Electron cannot be fetched, the error names the reason and each way out', async () => {
  const { status, stderr } = await walkscope(['open'])
  expect(status).toBe(1)
  expect(stderr).toMatch(
    /Fetching Electron.*no route.*ELECTRON_MIRROR.*ELECTRON_OVERRIDE_DIST_PATH.*micromamba/s,
  )
  expect(stderr).not.toMatch(/^\s+at /m)
})

test.runIf(process.platform === 'linux')(
  'an upgrade fetches its own Electron, and removes the old one',
  async () => {
    rmSync(join(project, 'src'), { recursive: true })
    write('out/cli/index.cjs', commandLine('installed'))
    write(
      'installer.js',
      `const fs = require('node:fs')
    if (!process.env.ELECTRON_GET_USE_PROXY) throw new Error('only the proxy leads out')
    fs.mkdirSync(__dirname + '/dist')
    fs.writeFileSync(__dirname + '/dist/electron', '#!/bin/sh\\necho "$0" > "$HOME/started"', { mode: 0o755 })
    fs.writeFileSync(__dirname + '/path.txt', 'electron')`,
    )
    write(
      'tools/npm',
      `#!/bin/sh
    /bin/mkdir -p node_modules/electron && /bin/cp "$HOME/installer.js" node_modules/electron/install.js`,
    )
    const startWith = async (electron: string) => {
      write('package.json', JSON.stringify({ type: 'module', devDependencies: { electron } }))
      const { stderr } = await walkscope(['open'])
      return { fetched: stderr.includes('Fetching'), started: readFileSync(join(project, 'started'), 'utf8') }
    }
    expect(await startWith('45.0.0')).toEqual({ fetched: true, started: expect.stringContaining('45.0.0') })
    expect(await startWith('45.0.0')).toMatchObject({ fetched: false })
    expect(await startWith('46.1.0')).toEqual({ fetched: true, started: expect.stringContaining('46.1.0') })
    expect(existsSync(join(project, 'walkscope-runtime/electron-45.0.0'))).toBe(false)
  },
)

test('an override that holds no Electron is an error, not a reason to fetch one', async () => {
  const { status, stderr } = await walkscope(['open'], { ELECTRON_OVERRIDE_DIST_PATH: project })
  expect(status).toBe(1)
  expect(stderr).toContain(`ELECTRON_OVERRIDE_DIST_PATH is ${project}, which holds no`)
  expect(stderr).not.toContain('Fetching')
})

test.runIf(process.platform === 'linux' && process.arch === 'x64')(
  'a conda-forge package with another checksum is refused',
  async () => {
    write(
      'tools/micromamba',
      `#!/bin/sh
      echo '{ "result": { "pkgs": [{ "url": "file:///other.conda" }] } }'
      /bin/mkdir -p "$CONDA_PKGS_DIRS" && echo other > "$CONDA_PKGS_DIRS/other.conda"`,
    )
    const { status, stderr } = await walkscope(['open'])
    expect(status).toBe(1)
    expect(stderr).toContain('is not the pinned one')
    expect(existsSync(join(project, 'electron-41.1.0-conda-forge'))).toBe(false)
  },
)
