import { InputError } from '../core/model'
import { errorCode } from '../core/store/errors'

const BATCH_CHARACTERS = 64 * 1024
// Control characters but tab and line feed, and the marks that reorder text.
// eslint-disable-next-line no-control-regex
const ACTS_ON_A_TERMINAL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** The reader of standard output has had enough, as `head` does. That is no failure. */
export class OutputClosedError extends Error {}

let printed = false

export const hasPrinted = (): boolean => printed

/** Resolves once the text is taken, so a slow reader slows the writer and nothing piles up. */
export function print(content: string | Uint8Array): Promise<void> {
  printed = true
  return new Promise((resolve, reject) => {
    process.stdout.write(content, (error) => {
      if (!error) resolve()
      else if (['EPIPE', 'EOF', 'ERR_STREAM_DESTROYED'].includes(errorCode(error)))
        reject(new OutputClosedError())
      else reject(new InputError(`Standard output cannot be written (${errorCode(error)}).`))
    })
  })
}

/** Prints many small pieces in few writes. */
export async function printAll(pieces: Iterable<string>): Promise<void> {
  let batch = ''
  for (const piece of pieces) {
    batch += piece
    if (batch.length < BATCH_CHARACTERS) continue
    await print(batch)
    batch = ''
  }
  await print(batch)
}

/** Spells out what a terminal would act on. The spelling is JSON's, so JSON stays valid and keeps its meaning. */
export function terminalSafe(text: string): string {
  return text.replace(ACTS_ON_A_TERMINAL, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** One line on standard error. */
export function say(message: string): void {
  process.stderr.write(`walkscope: ${terminalSafe(message.trim().replaceAll('\n', ' '))}\n`)
}
