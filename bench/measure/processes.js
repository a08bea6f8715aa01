import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { inProject } from '../../bin/launcher/project.js'
import { SetupError } from '../../bin/launcher/run.js'

const NOTE_PROCESS = inProject('bench', 'measure', 'note-process.cjs')

/**
 * Times a program from its start to its exit. Output goes to a pipe: grep stops early if it sees the null device.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function timeProgram(program, args, env, expectedStatus = 0) {
  const startMs = performance.now()
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  const ms = performance.now() - startMs
  if (status !== expectedStatus)
    throw new SetupError(`${program} ${args.join(' ')} failed: ${error?.message ?? stderr}`)
  return { ms, output: stdout }
}

/**
 * Where the launcher starts a second process, the memory and the CPU time are those of both.
 * @param {string[]} words
 * @param {string} cache
 * @param {string} scratch
 */
export function timeWalkscope(words, cache, scratch, { node = process.execPath, status = 0 } = {}) {
  const notesPath = join(scratch, 'processes.tsv')
  rmSync(notesPath, { force: true })
  const result = timeProgram(
    node,
    [inProject('bin', 'walkscope.js'), ...words],
    {
      WALKSCOPE_CACHE_DIR: cache,
      WALKSCOPE_BENCH_NOTES: notesPath,
      NODE_OPTIONS: `--require=${JSON.stringify(NOTE_PROCESS)}`,
    },
    status,
  )
  const notes = readFileSync(notesPath, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'))
  return {
    ...result,
    peakBytes: notes.reduce((sum, [bytes]) => sum + Number(bytes), 0),
    cpuMs: notes.reduce((sum, [, ms]) => sum + Number(ms), 0),
    runtime: notes.map(([, , runtime]) => runtime).join(', started by '),
  }
}
