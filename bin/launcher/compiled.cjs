// Keeps a bundle's bytecode beside it, as it stands when a command has run. Node's own compile cache is taken
// before anything runs, so it lacks nearly every function.
const fs = require('node:fs')
const modules = require('node:module')
const paths = require('node:path')
const vm = require('node:vm')
const zlib = require('node:zlib')

/** V8 takes only bytecode of its own build and flags. */
const ENGINE = [process.version, process.versions.v8, process.arch, ...process.execArgv].join(' ')
const CHECKSUM_BYTES = 4

/** @type {Map<string, { exports: unknown }>} */
const loaded = new Map()
/** @type {{ script: import('node:vm').Script, keptAt: string, ofSource: number }[]} */
const unkept = []

/**
 * As `require`, for a bundle and the chunks in its folder.
 * @param {string} path
 * @returns {unknown}
 */
function requireCompiled(path) {
  const known = loaded.get(path)
  if (known) return known.exports
  const chunk = { exports: {} }
  loaded.set(path, chunk)
  const requireOutside = modules.createRequire(path)
  const requireFromChunk = (/** @type {string} */ name) =>
    name.startsWith('./') ? requireCompiled(paths.join(paths.dirname(path), name)) : requireOutside(name)
  compile(path).runInThisContext()(chunk.exports, requireFromChunk, chunk, path)
  return chunk.exports
}

/** @param {string} path */
function compile(path) {
  const source = fs.readFileSync(path)
  const keptAt = paths.join(paths.dirname(path), `.${paths.basename(path)}.${zlib.crc32(ENGINE)}`)
  const ofSource = zlib.crc32(source)
  const cachedData = readKept(keptAt, ofSource)
  const wrapped = `(function (exports, require, module, __filename) {${source.toString()}\n})`
  const script = new vm.Script(wrapped, { filename: path, cachedData })
  if (!cachedData || script.cachedDataRejected) unkept.push({ script, keptAt, ofSource })
  return script
}

/**
 * V8 would run bytecode that is damaged, or is of another source of the same length.
 * @param {string} path
 * @param {number} ofSource
 */
function readKept(path, ofSource) {
  try {
    const kept = fs.readFileSync(path)
    const bytecode = kept.subarray(CHECKSUM_BYTES)
    return kept.readUInt32LE() === zlib.crc32(bytecode, ofSource) ? bytecode : undefined
  } catch {
    return undefined
  }
}

process.on('exit', () => {
  try {
    for (const { script, keptAt, ofSource } of unkept) {
      fs.accessSync(paths.dirname(keptAt), fs.constants.W_OK)
      const kept = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), script.createCachedData()])
      kept.writeUInt32LE(zlib.crc32(kept.subarray(CHECKSUM_BYTES), ofSource))
      fs.writeFileSync(keptAt, kept)
    }
  } catch {
    // Where the folder is read-only or the disk is full, each command compiles for itself.
  }
})

// Node 21 to 22.1 can run `record`, but have no checksum.
module.exports = { requireCompiled: 'crc32' in zlib ? requireCompiled : require }
