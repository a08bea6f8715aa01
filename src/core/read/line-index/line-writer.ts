import type { Level, LineKind, LogLine } from '../../model'
import { detach } from '../../syntax/detach'
import type { LogRecord } from '../records/record'
import { BLOCK_BYTES, BLOCK_LINES, type LineBlock, type LineColumn } from './line-index'
import { tagOf, type LineTag } from './line-tags'
import { packNumbers } from './packed-numbers'
import { providerOfBinary } from '../../syntax/plugins'

export interface ColumnSink {
  /** May keep `bytes`. */
  put(column: LineColumn, block: number, bytes: Uint8Array): void
}

export type IndexedLine = Pick<LogLine, 'kind' | 'level' | 'atMs'> & { provider: string | null }

/** Packs each line's place, time, level and provider into blocks, as the lines go by. */
export class LineWriter {
  readonly blocks: LineBlock[] = []
  readonly providers: string[] = []
  private readonly providerByPlugin = new Map<string, number>()
  private readonly offsets = new Float64Array(BLOCK_LINES + 1)
  private readonly times = new Float64Array(BLOCK_LINES)
  private readonly lineProviders = new Uint32Array(BLOCK_LINES)
  private readonly tags = new Uint8Array(BLOCK_LINES)
  /** Whole numbers are narrowed several times as fast as doubles. */
  private readonly scratch = new Uint32Array(BLOCK_LINES)
  private earliestMs = Infinity
  private latestMs = -Infinity
  private source = 0
  private sealedBlocks = 0
  private sealedLines = 0
  private count = 0
  private lastTagged: { kind: LineKind; level: Level | null; tag: LineTag } | null = null

  constructor(private readonly sink: ColumnSink) {}

  get lineCount(): number {
    return this.sealedLines + this.count
  }

  readonly add = (
    offset: number,
    kind: LineKind,
    record: Pick<LogRecord, 'level' | 'atMs' | 'plugin'> | null,
  ): void => {
    if (this.isFullAt(offset)) this.seal(offset)
    const at = this.count++
    this.offsets[at] = offset
    this.tags[at] = this.tagOf(kind, record?.level ?? null)
    // No time is NaN, which fails both comparisons, and is stored as 0.
    const atMs = (this.times[at] = record?.atMs ?? NaN)
    if (atMs < this.earliestMs) this.earliestMs = atMs
    if (atMs > this.latestMs) this.latestMs = atMs
    this.lineProviders[at] = record && record.plugin !== null ? this.providerNumber(record.plugin) : 0
  }

  /** For a line of the same kind and record as the last. */
  readonly addAlike = (offset: number): void => {
    const last = this.count - 1
    if (this.isFullAt(offset)) {
      this.seal(offset)
      const atMs = this.times[last] as number
      if (!Number.isNaN(atMs)) this.earliestMs = this.latestMs = atMs
    }
    const at = this.count++
    this.offsets[at] = offset
    this.tags[at] = this.tags[last] as number
    this.times[at] = this.times[last] as number
    this.lineProviders[at] = this.lineProviders[last] as number
  }

  /** For a line that another index has described already. */
  addIndexed(offset: number, { kind, level, atMs, provider }: IndexedLine): void {
    this.add(offset, kind, { level, atMs, plugin: null })
    if (provider !== null) this.lineProviders[this.count - 1] = this.numberOf(provider)
  }

  /** The lines that follow are another file's. */
  endSource(endOffset: number): void {
    this.seal(endOffset)
    this.source++
  }

  /** Writes the block that is being filled. It is written again once it has grown. */
  save(endOffset: number): void {
    const { count, offsets, times, earliestMs, latestMs, sink, sealedBlocks: id } = this
    if (count === 0) return
    offsets[count] = endOffset
    const offset = offsets[0] ?? 0
    const spanMs = Math.max(latestMs - earliestMs + 1, 0)
    const fits = Math.max(endOffset - offset, spanMs) < 2 ** 32
    const column = fits ? this.scratch.subarray(0, count) : new Float64Array(count)
    let longest = 0
    for (let at = 0; at < count; at++) {
      const length = (column[at] = (offsets[at + 1] ?? 0) - (offsets[at] ?? 0))
      if (length > longest) longest = length
    }
    sink.put('line-lengths', id, packNumbers(column, longest))
    for (let at = 0; at < count; at++) column[at] = (times[at] ?? NaN) - earliestMs + 1 || 0
    sink.put('line-times', id, packNumbers(column, spanMs))
    sink.put('line-tags', id, this.tags.slice(0, count))
    sink.put('line-providers', id, packNumbers(this.lineProviders.subarray(0, count), this.providers.length))
    this.blocks[id] = {
      source: this.source,
      firstLine: this.sealedLines + 1,
      lineCount: count,
      offset,
      ...(spanMs > 0 ? { earliestMs, latestMs } : { earliestMs: null, latestMs: null }),
    }
  }

  private isFullAt(offset: number): boolean {
    return this.count === BLOCK_LINES || offset - (this.offsets[0] ?? 0) >= BLOCK_BYTES
  }

  /** Most lines are of the same kind and level as the one before. */
  private tagOf(kind: LineKind, level: Level | null): LineTag {
    if (this.lastTagged?.kind !== kind || this.lastTagged.level !== level)
      this.lastTagged = { kind, level, tag: tagOf(kind, level) }
    return this.lastTagged.tag
  }

  private seal(endOffset: number): void {
    this.save(endOffset)
    this.sealedBlocks = this.blocks.length
    this.sealedLines += this.count
    this.count = 0
    this.earliestMs = Infinity
    this.latestMs = -Infinity
  }

  private providerNumber(plugin: string): number {
    const known = this.providerByPlugin.get(plugin)
    if (known !== undefined) return known
    const binary = detach(plugin)
    const number = this.numberOf(providerOfBinary(binary)?.name ?? '')
    this.providerByPlugin.set(binary, number)
    return number
  }

  private numberOf(provider: string): number {
    return this.providers.indexOf(provider) + 1 || this.providers.push(provider)
  }
}
