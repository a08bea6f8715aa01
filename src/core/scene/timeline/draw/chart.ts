import { horizontalLine, type Shape } from '../../shapes'
import type { Timeline } from '../data/timeline'
import type { RowList } from '../rows/row-list'
import { axisShapes, gridShapes, ticksOf } from './axis-shapes'
import { concurrencyShapes } from './concurrency-shapes'
import { HEIGHTS, type Plot } from './layout'
import { rowShapes, type Emphasis } from './row-shapes'

/** From the top of a chart to its first row. */
export const CHART_HEAD_HEIGHT = HEIGHTS.axis + HEIGHTS.concurrency + 1

export interface ChartView {
  plot: Plot
  top: number
  /** Of the part that shows rows. */
  rowsHeight: number
  scrollTop: number
  emphasis: Emphasis
}

/** The axis, the concurrency and the rows: what the screen and the SVG share. Its cost follows the pixels, not the walk. */
export function chartShapes(timeline: Timeline, list: RowList, view: ChartView): Shape[] {
  const { plot, top, rowsHeight, scrollTop } = view
  const ticks = ticksOf(timeline.axis, plot)
  const rowsTop = top + CHART_HEAD_HEIGHT
  const grid = gridShapes(plot, ticks, rowsTop, rowsTop + rowsHeight)
  return [
    ...gridShapes(plot, ticks, top + HEIGHTS.axis, rowsTop),
    ...axisShapes(timeline.axis, plot, ticks, top),
    ...concurrencyShapes(timeline, plot, top + HEIGHTS.axis),
    horizontalLine(rowsTop - 1, 0, plot.right, { stroke: 'border' }),
    rowShapes(plot, list, { top: rowsTop, height: rowsHeight, scrollTop }, view.emphasis, grid),
  ]
}
