import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from 'node:zlib'

const CHECKSUM_BYTES = 4
const QUICK_BROTLI = {
  // On the model's documents this is several times as fast as the fastest deflate.
  params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 18 },
  chunkSize: 64 * 1024,
}

/** On another thread it is no sooner done, and what waits for its turn fills the memory. */
export function packJson(value: unknown): Buffer {
  return brotliCompressSync(JSON.stringify(value), QUICK_BROTLI)
}

export function unpackJson(packed: Uint8Array): unknown {
  const { chunkSize } = QUICK_BROTLI
  return JSON.parse(brotliDecompressSync(packed, { chunkSize }).toString())
}

/** Makes damage an error, and never a wrong answer. */
export function verify(bytes: Uint8Array, checksum: number): void {
  if (checksum !== crc32(bytes)) throw new Error('The checksum does not match.')
}

/** For a file, which has no other place for it. */
export function withChecksum(bytes: Uint8Array): Buffer {
  const packed = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), bytes])
  packed.writeUInt32LE(crc32(bytes))
  return packed
}

export function withoutChecksum(packed: Buffer): Uint8Array {
  const bytes = packed.subarray(CHECKSUM_BYTES)
  verify(bytes, packed.readUInt32LE())
  return bytes
}
