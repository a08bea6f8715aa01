import type { Level, LineKind, LineNumber, LogLine } from '../../model'
import type { Layout } from '../../records/record-reader'
import { rereadLines } from '../../records/reread'
import type { BlockPart, LineColumns } from './line-columns'
import { kindOf, levelOf } from './line-tags'

export interface StoredLine extends LogLine {
  /** As in the file, with its wrappers, up to its line feed. */
  raw: string
  fromPlugin: boolean
  provider: string | null
}

export type LineTest = (line: LineNumber, kind: LineKind, level: Level | null, fromPlugin: boolean) => boolean

type Stretch = Pick<BlockPart, 'from' | 'to'>

export function wantedStretches(columns: LineColumns, part: BlockPart, wanted: LineTest): Stretch[] {
  const tags = columns.tags(part.id)
  const providers = columns.providers(part.id)
  const stretches: Stretch[] = []
  for (let at = part.from; at < part.to; at++) {
    const tag = tags[at] ?? 0
    if (!wanted(part.block.firstLine + at, kindOf(tag), levelOf(tag), providers[at] !== 0)) continue
    const last = stretches.at(-1)
    if (last?.to === at) last.to++
    else stretches.push({ from: at, to: at + 1 })
  }
  return stretches
}

/** Joins the text of some stretches of a part with what the index knows. `bytes` are those of the whole part. */
export function describeLines(
  columns: LineColumns,
  part: BlockPart,
  stretches: readonly Stretch[],
  bytes: Buffer,
  layout: Layout,
): StoredLine[] {
  const tags = columns.tags(part.id)
  const lengths = columns.lengths(part.id)
  const providers = columns.providers(part.id)
  const timeAt = columns.times(part)
  const names = columns.index().providers
  const lines: StoredLine[] = []
  let cursor = part.from
  let offset = 0
  const offsetOf = (index: number): number => {
    while (cursor < index) offset += lengths[cursor++] ?? 0
    return offset
  }
  for (const { from, to } of stretches) {
    const piece = bytes.subarray(offsetOf(from), offsetOf(to))
    const clean = rereadLines(piece, part.block.firstLine + from, layout)
    const raw = piece.toString().split('\n')
    for (let at = from; at < to; at++) {
      const tag = tags[at] ?? 0
      const provider = providers[at] ?? 0
      lines.push({
        line: part.block.firstLine + at,
        text: clean[at - from]?.text ?? '',
        messageStart: clean[at - from]?.messageStart ?? 0,
        atMs: timeAt(at),
        level: levelOf(tag),
        kind: kindOf(tag),
        raw: raw[at - from] ?? '',
        fromPlugin: provider !== 0,
        provider: (provider !== 0 && names[provider - 1]) || null,
      })
    }
  }
  return lines
}

export function toLogLine({ line, text, messageStart, atMs, level, kind }: StoredLine): LogLine {
  return { line, text, messageStart, atMs, level, kind }
}
