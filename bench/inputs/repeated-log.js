import { readBlocks } from './files.js'

const DAY_MS = 86_400_000

/**
 * The same run on one day after another.
 * @param {string} path
 * @param {number} days
 */
export async function* repeatedLog(path, days) {
  for (let day = 0; day < days; day++) {
    /** @type {Record<string, string>} */
    const later = {}
    const move = (/** @type {string} */ date) =>
      (later[date] ??= new Date(Date.parse(date) + day * DAY_MS).toISOString().slice(0, date.length))
    for await (const block of readBlocks(path)) yield block.replace(/^\d{4}-\d\d-\d\d(?=T)/gm, move)
  }
}
