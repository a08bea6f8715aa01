import { rm, rmdir } from 'node:fs/promises'
import { dirname } from 'node:path'

/** The command line saves standard input alone in a folder of its own, and leaves both to the window. */
export async function removeTemporaryCopy(path: string): Promise<void> {
  await rm(path, { force: true })
  await rmdir(dirname(path))
}
