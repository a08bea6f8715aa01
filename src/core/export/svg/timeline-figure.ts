import { horizontalLine, type Shape } from '../../scene/shapes'
import { FONT_SIZE, text, wrapText } from '../../scene/text'
import { clockCaveat } from '../../scene/timeline/data/readings'
import type { Interval } from '../../scene/timeline/data/interval'
import type { Timeline } from '../../scene/timeline/data/timeline'
import { CHART_HEAD_HEIGHT, chartShapes } from '../../scene/timeline/draw/chart'
import { MARGIN, plotOf, ROW_HEIGHT } from '../../scene/timeline/draw/layout'
import { legendOf, legendShapes } from '../../scene/timeline/draw/legend'
import { NO_EMPHASIS } from '../../scene/timeline/draw/row-shapes'
import { dependencyLinks } from '../../scene/timeline/rows/dependencies'
import type { Excerpt } from './timeline-excerpt'

export interface FigureFrame {
  top: number
  width: number
  labelWidth: number
  /** Figures with the same widths and range share a scale. */
  range: Interval
}

const NOTE_HEIGHT = 15

/** A chart with all its rows, then its legend and what the reader should know about it. */
export function timelineFigure(
  timeline: Timeline,
  excerpt: Excerpt,
  frame: FigureFrame,
): { shapes: Shape[]; bottom: number } {
  const { list, focused } = excerpt
  const { top, width } = frame
  const rowsHeight = list.rows.length * ROW_HEIGHT + 6
  const emphasis = focused
    ? {
        ...NO_EMPHASIS,
        currentRow: list.rowOf(focused),
        dependencies: dependencyLinks(timeline, list, focused),
      }
    : NO_EMPHASIS
  const plot = plotOf(width, frame.labelWidth, frame.range)
  const chartBottom = top + CHART_HEAD_HEIGHT + rowsHeight
  const legend = legendShapes(legendOf(list.rows), { x: MARGIN, y: chartBottom + 8 }, width - 2 * MARGIN)
  const notesTop = chartBottom + legend.height + 12
  const notes = [clockCaveat(timeline) ?? [], ...excerpt.leftOut]
    .flat()
    .flatMap((note) => wrapText(note, width - 2 * MARGIN, FONT_SIZE.small))
  return {
    shapes: [
      horizontalLine(top, 0, width, { stroke: 'border' }),
      ...chartShapes(timeline, list, { plot, top, rowsHeight, scrollTop: -3, emphasis }),
      horizontalLine(chartBottom, 0, width, { stroke: 'border' }),
      ...legend.shapes,
      ...notes.map((note, line) =>
        text({ x: MARGIN, y: notesTop + (line + 0.5) * NOTE_HEIGHT }, note, {
          size: FONT_SIZE.small,
          color: 'mutedText',
        }),
      ),
    ],
    bottom: notesTop + notes.length * NOTE_HEIGHT + 10,
  }
}
