import type { ColorName } from '../../palette'
import { group, rect, type Shape } from '../../shapes'
import { FONT_SIZE, text, textWidth } from '../../text'
import { isPlaced, type Bar } from '../data/bar'
import { soleBar, trackOf, type Row } from '../rows/row'
import type { Link, RowList } from '../rows/row-list'
import { band, BAR_HEIGHT, barShapes, bodyPixels, TONE_COLORS, wholePixels, type Pixels } from './bar-shapes'
import { labelShapes } from './label-shapes'
import { pixelOf, ROW_HEIGHT, type Plot } from './layout'
import { criticalShapes, dependencyShapes } from './link-shapes'
import { trackShapes } from './track-shapes'

/** What the user points at, or a finding does. */
export interface Emphasis {
  selected: Bar | null
  dependencies: readonly Link[]
  markedRows: ReadonlySet<number>
  /** The row that the keys move from. */
  currentRow: number | null
  hoveredRow: number | null
}

export const NO_EMPHASIS: Emphasis = {
  selected: null,
  dependencies: [],
  markedRows: new Set(),
  currentRow: null,
  hoveredRow: null,
}

/** The part of the list that shows. */
export interface RowWindow {
  top: number
  height: number
  scrollTop: number
}

const NOTE_GAP = 6
const SCROLLBAR_WIDTH = 12

export function rowsInView(
  { height, scrollTop }: Omit<RowWindow, 'top'>,
  count: number,
): { first: number; end: number } {
  return {
    first: Math.max(0, Math.floor(scrollTop / ROW_HEIGHT)),
    end: Math.min(count, Math.ceil((scrollTop + height) / ROW_HEIGHT)),
  }
}

/** Draws the rows in view and no others. `grid` goes between their backgrounds and their bars. */
export function rowShapes(
  plot: Plot,
  list: RowList,
  window: RowWindow,
  emphasis: Emphasis,
  grid: Shape[],
): Shape {
  const { first, end } = rowsInView(window, list.rows.length)
  const middleOf = (index: number): number =>
    window.top + (index + 0.5) * ROW_HEIGHT - Math.round(window.scrollTop)
  const rows = list.rows
    .slice(first, end)
    .map((row, at) => ({ row, index: first + at, middle: middleOf(first + at) }))
  const frame = { plot, middleOf, top: window.top, bottom: window.top + window.height }
  const plotted = [
    ...grid,
    ...criticalShapes(frame, list.criticalLinks.overlapping({ from: first, to: end }, 4 * rows.length)),
    ...rows.flatMap(({ row, middle }) => plotShapes(plot, row, middle)),
    ...dependencyShapes(frame, emphasis.dependencies),
    ...rows.flatMap(({ row, index, middle }) =>
      row.kind === 'lane' && index === list.rowOf(emphasis.selected)
        ? outline(plot, emphasis.selected, middle)
        : [],
    ),
  ]
  const box = { x: 0, y: window.top, width: plot.right, height: window.height }
  return group(
    [
      ...rows.flatMap(({ row, index, middle }) => backdrop(row, index, middle, plot.right, emphasis)),
      ...rows.flatMap(({ row, middle }) => labelShapes(row, plot.left, middle)),
      group(plotted, { clip: { ...box, x: plot.left, width: plot.right - plot.left } }),
    ],
    { clip: box },
  )
}

function backdrop(row: Row, index: number, middle: number, width: number, emphasis: Emphasis): Shape[] {
  const box = { x: 0, y: middle - ROW_HEIGHT / 2, width, height: ROW_HEIGHT }
  const marked = emphasis.markedRows.has(index)
  const fills: [boolean, ColorName][] = [
    [index === emphasis.currentRow, 'selection'],
    [marked, 'marked'],
    [index === emphasis.hoveredRow, 'hover'],
    [row.kind === 'group', 'surface'],
  ]
  const fill = fills.find(([applies]) => applies)?.[1]
  const shapes = fill ? [rect(box, { fill })] : []
  return marked ? [...shapes, rect({ ...box, width: 3 }, { fill: 'markedEdge' })] : shapes
}

function outline(plot: Plot, bar: Bar | null, middle: number): Shape[] {
  if (!bar || !isPlaced(bar)) return []
  const { left, right } = bodyPixels(plot, bar)
  return [band({ left: left - 1, right }, middle, BAR_HEIGHT + 2, { stroke: 'text', strokeWidth: 2 })]
}

function plotShapes(plot: Plot, row: Row, middle: number): Shape[] {
  const bar = soleBar(row)
  if (bar && isPlaced(bar))
    return [...barShapes(plot, bar, middle), ...noteShapes(plot, row, wholePixels(plot, bar), middle)]
  const covers = bar ? null : trackOf(row).covers
  if (!covers)
    return [text({ x: plot.left + 8, y: middle }, row.note, { color: 'mutedText', size: FONT_SIZE.small })]
  const pixels = { left: pixelOf(plot, covers.from), right: pixelOf(plot, covers.to) + 2 }
  return [...trackShapes(plot, row, middle), ...noteShapes(plot, row, pixels, middle)]
}

/** After the bar where there is room, else before it, else on it. A bar out of sight is pointed to. */
function noteShapes(plot: Plot, row: Row, { left, right }: Pixels, y: number): Shape[] {
  if (row.note === '') return []
  const bar = soleBar(row)
  const size = FONT_SIZE.small
  const style = { size, color: bar?.tone === 'failed' ? 'failed' : 'mutedText' } as const
  const [first, last] = [plot.left + NOTE_GAP, plot.right - SCROLLBAR_WIDTH]
  if (right < plot.left) return [text({ x: first, y }, `‹ ${row.note}`, style)]
  if (left > plot.right) return [text({ x: last, y }, `${row.note} ›`, { ...style, anchor: 'end' })]
  const width = textWidth(row.note, size)
  if (right + NOTE_GAP + width <= last) return [text({ x: right + NOTE_GAP, y }, row.note, style)]
  if (left - NOTE_GAP - width >= first)
    return [text({ x: left - NOTE_GAP, y }, row.note, { ...style, anchor: 'end' })]

  const body = bar && isPlaced(bar) ? bodyPixels(plot, bar) : { left: Infinity, right }
  const end = Math.min(body.right, last) - NOTE_GAP
  const onBody = bar !== null && end - width - NOTE_GAP >= body.left
  const x = onBody ? end : Math.min(body.left, right, last) - NOTE_GAP
  const { fill, text: color } = onBody
    ? TONE_COLORS[bar.tone]
    : { fill: 'background' as const, text: style.color }
  return [
    band({ left: x - width - 3, right: x + 3 }, y, BAR_HEIGHT, { fill }),
    text({ x, y }, row.note, { size, color, anchor: 'end' }),
  ]
}
