/** A picture's bytes, or text in pieces that are made as they are read, once. */
export type Content = Uint8Array | Iterable<string>

export interface ExportFile {
  name: string
  content: Content
}

const BATCH_CHARACTERS = 64 * 1024

/** Joins small pieces, so that a stream of lines takes few writes. */
export function* batched(pieces: Iterable<string>): Generator<string> {
  let batch = ''
  for (const piece of pieces) {
    batch += piece
    if (batch.length < BATCH_CHARACTERS) continue
    yield batch
    batch = ''
  }
  if (batch !== '') yield batch
}
