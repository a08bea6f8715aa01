import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { join } from 'node:path'

export const LAUNCHER = join(import.meta.dirname, '../../bin/walkscope.js')

export const startCommand = (words: string[], env: Record<string, string> = {}) =>
  spawn(process.execPath, [LAUNCHER, ...words], { env: { ...process.env, ...env } })

export function outcomeOf(child: ChildProcessWithoutNullStreams) {
  const output = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text))
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (status) => resolve({ status, ...output })),
  )
}

/** Runs the built command line to its end. */
export function walkscope(
  words: string[],
  options: { input?: Uint8Array; env?: Record<string, string> } = {},
) {
  const child = startCommand(words, options.env)
  child.stdin.end(options.input)
  return outcomeOf(child)
}
