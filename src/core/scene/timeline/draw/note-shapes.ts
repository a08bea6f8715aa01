import type { ColorName } from '../../palette'
import type { Shape } from '../../shapes'
import { fitText, FONT_SIZE, text, textWidth } from '../../text'
import { isPlaced } from '../data/bar'
import { soleBar, trackOf, type Row } from '../rows/row'
import { band, BAR_HEIGHT, bodyPixels, TONE_COLORS, wholePixels, type Pixels } from './bar-shapes'
import { pixelOf, type Plot } from './layout'

const SIZE = FONT_SIZE.small
const GAP = 6
const SCROLLBAR_WIDTH = 12

/**
 * A row's duration and state: after its bar where there is room, else on it, else before it. A bar out of
 * sight is pointed to. The words stand on a patch of `backdrop`, so that no line strikes them out.
 */
export function noteShapes(plot: Plot, row: Row, y: number, backdrop: ColorName): Shape[] {
  if (row.note === '') return []
  const bar = soleBar(row)
  const [first, last] = [plot.left + GAP + 2, plot.right - SCROLLBAR_WIDTH]
  const note = fitText(row.note, last - first - 2 * GAP, SIZE)
  const plain = { fill: backdrop, text: bar?.tone === 'failed' ? 'failed' : 'mutedText' } as const
  const after = (x: number, words = note, colors: { fill: ColorName; text: ColorName } = plain): Shape[] => [
    band({ left: x - 2, right: x + textWidth(words, SIZE) + 2 }, y, BAR_HEIGHT, { fill: colors.fill }),
    text({ x, y }, words, { size: SIZE, color: colors.text }),
  ]
  const pixels = pixelsOf(plot, row)
  const width = textWidth(note, SIZE)
  if (!pixels) return after(first)
  if (pixels.right < plot.left) return after(first, `‹ ${note}`)
  if (pixels.left > plot.right) return after(last - textWidth(`${note} ›`, SIZE), `${note} ›`)
  if (pixels.right + GAP + width <= last) return after(pixels.right + GAP)

  const body = bar && isPlaced(bar) ? bodyPixels(plot, bar) : pixels
  const onBody = Math.min(body.right, last) - GAP - width
  if (bar && onBody - GAP >= Math.max(body.left, plot.left)) return after(onBody, note, TONE_COLORS[bar.tone])
  const before = [pixels, body].map(({ left }) => Math.min(left - GAP, last) - width)
  const x =
    before.find((x) => x >= first) ?? (row.kind === 'calls' ? gapFor(plot, row, width, last) : last - width)
  return x === null ? [] : after(x)
}

/** The last place between a row's bars where words fit without hiding one. */
function gapFor(plot: Plot, row: Row, width: number, last: number): number | null {
  const { layers } = trackOf(row)
  for (let x = last - width; x > plot.left + GAP; x -= 2 * GAP) {
    const covered = { from: plot.x.invert(x - GAP), to: plot.x.invert(x + width + GAP) }
    if (layers.every(({ bars }) => bars.overlapping(covered, 1).length === 0)) return x
  }
  return null
}

function pixelsOf(plot: Plot, row: Row): Pixels | null {
  const bar = soleBar(row)
  if (bar) return isPlaced(bar) ? wholePixels(plot, bar) : null
  const { covers } = trackOf(row)
  return covers && { left: pixelOf(plot, covers.from), right: pixelOf(plot, covers.to) + 2 }
}
