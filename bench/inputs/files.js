import { createReadStream, createWriteStream, renameSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { createGunzip } from 'node:zlib'

const BLOCK_LENGTH = 1024 * 1024
const GZIP_MAGIC = 0x1f8b

/**
 * The file appears only once it is whole, so one that exists can be used again.
 * @param {string} path
 * @param {Iterable<string> | AsyncIterable<string>} texts
 */
export async function writeTexts(path, texts) {
  await pipeline(texts, createWriteStream(`${path}.part`))
  renameSync(`${path}.part`, path)
}

/**
 * The text of a plain or gzipped file, in blocks of whole lines.
 * @param {string} path
 * @returns {AsyncGenerator<string>}
 */
export async function* readBlocks(path) {
  const stored = createReadStream(path, { highWaterMark: BLOCK_LENGTH })
  const stream = (await isGzip(path)) ? stored.pipe(createGunzip({ chunkSize: BLOCK_LENGTH })) : stored
  let rest = ''
  for await (const chunk of stream.setEncoding('utf8')) {
    const text = rest + chunk
    const end = text.lastIndexOf('\n') + 1
    rest = text.slice(end)
    yield text.slice(0, end)
  }
  if (rest !== '') yield `${rest}\n`
}

/** @param {string} path */
async function isGzip(path) {
  const file = await open(path)
  const { buffer } = await file.read(Buffer.alloc(2)).finally(() => file.close())
  return buffer.readUInt16BE() === GZIP_MAGIC
}
