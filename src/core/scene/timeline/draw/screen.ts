import { rect, verticalLine, type Shape, type Size } from '../../shapes'
import type { Interval } from '../data/interval'
import type { Timeline } from '../data/timeline'
import type { RowList } from '../rows/row-list'
import { CHART_HEAD_HEIGHT, chartShapes } from './chart'
import { HEIGHTS, pixelOf, plotOf, type Plot } from './layout'
import { minimapShapes, type Miniature } from './minimap-shapes'
import type { Emphasis } from './row-shapes'

/** From the top of the screen's chart, which starts with the minimap, to its first row. */
export const ROWS_TOP = HEIGHTS.minimap + CHART_HEAD_HEIGHT

export interface ScreenView {
  size: Size
  labelWidth: number
  domain: Interval
  range: Interval
  scrollTop: number
  miniature: Miniature
  emphasis: Emphasis
  brush: Interval | null
  crosshairX: number | null
}

/** One frame of the window's timeline. */
export function screenShapes(timeline: Timeline, list: RowList, view: ScreenView): Shape[] {
  const { size, labelWidth, range, scrollTop, emphasis, brush, crosshairX } = view
  const plot = plotOf(size.width, labelWidth, range)
  const top = HEIGHTS.minimap
  return [
    ...minimapShapes(view.miniature, plotOf(size.width, labelWidth, view.domain), range),
    ...chartShapes(timeline, list, { plot, top, rowsHeight: size.height - ROWS_TOP, scrollTop, emphasis }),
    ...(brush ? brushShapes(plot, brush, size.height) : []),
    ...(crosshairX === null
      ? []
      : [verticalLine(crosshairX, top, size.height, { stroke: 'text', opacity: 0.7 })]),
  ]
}

function brushShapes(plot: Plot, brush: Interval, bottom: number): Shape[] {
  const edges = [pixelOf(plot, brush.from), pixelOf(plot, brush.to)] as const
  const [x, top] = [Math.max(plot.left, edges[0]), HEIGHTS.minimap]
  return [
    rect(
      { x, y: top, width: Math.max(0, edges[1] - x), height: bottom - top },
      { fill: 'accent', opacity: 0.12 },
    ),
    ...edges
      .filter((edge) => edge >= plot.left)
      .map((edge) => verticalLine(edge, top, bottom, { stroke: 'accent' })),
  ]
}
