import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from 'node:zlib'

const CHUNK_BYTES = 256 * 1024
const CHECKSUM_BYTES = 4
/** On the model's documents this is twice as fast as the fastest deflate, and smaller. */
const QUICK_BROTLI = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 }

/** A value as compressed JSON. The checksum makes damage an error and never a wrong answer. */
export function packJson(value: unknown): Buffer {
  return withChecksum(brotliCompressSync(JSON.stringify(value), { params: QUICK_BROTLI }))
}

export function unpackJson(packed: Buffer): unknown {
  return JSON.parse(brotliDecompressSync(withoutChecksum(packed), { chunkSize: CHUNK_BYTES }).toString())
}

export function withChecksum(bytes: Uint8Array): Buffer {
  const packed = Buffer.allocUnsafe(CHECKSUM_BYTES + bytes.length)
  packed.set(bytes, CHECKSUM_BYTES)
  packed.writeUInt32LE(crc32(packed.subarray(CHECKSUM_BYTES)))
  return packed
}

export function withoutChecksum(packed: Buffer): Uint8Array {
  const bytes = packed.subarray(CHECKSUM_BYTES)
  if (packed.readUInt32LE() !== crc32(bytes)) throw new Error('The checksum does not match.')
  return bytes
}

/** Items of one shape, turned sideways: each key is written once, and like values compress together. */
export function packItems<Item extends object>(
  items: readonly Item[],
  keys: readonly (keyof Item)[],
): Buffer {
  return packJson(keys.map((key) => [key, items.map((item) => item[key])]))
}

export function unpackItems(packed: Buffer): unknown[] {
  const columns = unpackJson(packed) as [key: string, values: unknown[]][]
  // Copies of one template share a shape, which keeps them small and quick.
  const template = Object.fromEntries<unknown>(columns.map(([key]) => [key, null]))
  const items = (columns[0]?.[1] ?? []).map(() => ({ ...template }))
  for (const [key, values] of columns) items.forEach((item, at) => (item[key] = values[at]))
  return items
}
