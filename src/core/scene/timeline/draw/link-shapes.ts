import { arrowhead, polyline, type Point, type Shape } from '../../shapes'
import { clamp } from '../data/interval'
import type { Link } from '../rows/row-list'
import { BAR_HEIGHT } from './bar-shapes'
import { pixelOf, ROW_HEIGHT, type Plot } from './layout'

interface Frame {
  plot: Plot
  middleOf: (row: number) => number
  top: number
  bottom: number
}

/** A thread from each vertex of the critical path to the next. */
export function criticalShapes(frame: Frame, links: readonly Link[]): Shape[] {
  return links.map((link) => {
    const { from, to } = endsOf(frame, link)
    const ready = Math.max(from.x, pixelOf(frame.plot, link.to.extent.from))
    return polyline([from, { x: from.x, y: to.y }, { x: ready, y: to.y }], { stroke: 'critical' })
  })
}

/** Each arrow leaves the end of a dependency and lands where the selected vertex became ready. */
export function dependencyShapes(frame: Frame, links: readonly Link[]): Shape[] {
  return links
    .filter((link) => link.fromRow !== link.toRow)
    .flatMap((link) => {
      const { from, to } = endsOf(frame, link)
      const side = Math.sign(to.y - from.y)
      const tip = { x: to.x, y: to.y - (side * BAR_HEIGHT) / 2 }
      // Along the edge of the row, where the line strikes out no duration.
      const edge = from.y + (side * ROW_HEIGHT) / 2 + 0.5
      const corner = { x: tip.x, y: edge }
      return [
        polyline([from, { x: from.x, y: edge }, corner, tip], { stroke: 'dependency', strokeWidth: 1.25 }),
        arrowhead({ x: tip.x, y: tip.y - side }, tip, 'dependency'),
      ]
    })
}

function endsOf({ plot, middleOf, top, bottom }: Frame, link: Link): { from: Point; to: Point } {
  const point = (at: number, row: number): Point => ({
    x: Math.floor(pixelOf(plot, at)) + 0.5,
    y: clamp(middleOf(row), top - 2 * ROW_HEIGHT, bottom + 2 * ROW_HEIGHT),
  })
  const ready = link.to.extent.from
  // A parent lets its children start long before it completes.
  const released = link.from.extent.to <= ready ? link.from.extent.to : link.from.extent.end
  return { from: point(released, link.fromRow), to: point(ready, link.toRow) }
}
