import type { Color } from './palette'

/** What every scene is made of, and all that a painter knows. Lengths are CSS pixels. */
export type Shape = RectShape | PathShape | TextShape | GroupShape

export interface Point {
  x: number
  y: number
}

export interface Size {
  width: number
  height: number
}

export type Box = Point & Size

export interface Paint {
  fill?: Color
  /** Diagonal stripes over the fill: the mark of what is deduced rather than read. */
  hatch?: Color
  stroke?: Color
  strokeWidth?: number
  dash?: readonly number[]
  opacity?: number
}

export interface RectShape extends Box, Paint {
  kind: 'rect'
  radius?: number
}

export interface PathShape extends Paint {
  kind: 'path'
  /** SVG path data. */
  d: string
}

export interface TextRun {
  text: string
  color: Color
  bold?: boolean
}

/** One line of text, with `y` at its middle. */
export interface TextShape extends Point {
  kind: 'text'
  runs: TextRun[]
  size: number
  anchor: 'start' | 'middle' | 'end'
}

export interface GroupShape {
  kind: 'group'
  children: Shape[]
  /** Applied as in SVG: children are scaled, then moved. */
  offset?: Point
  scale?: number
  /** In the children's coordinates. */
  clip?: Box
  /** An SVG viewer's tooltip. */
  title?: string
}

export const HATCH = { spacing: 6, strokeWidth: 1.5 }

export function rect(box: Box, paint: Paint, radius = 0): RectShape {
  return { kind: 'rect', x: box.x, y: box.y, width: box.width, height: box.height, radius, ...paint }
}

export function path(d: string, paint: Paint): PathShape {
  return { kind: 'path', d, ...paint }
}

export function polyline(points: readonly Point[], paint: Paint): PathShape {
  return path(pathData(points), paint)
}

export function polygon(points: readonly Point[], paint: Paint): PathShape {
  return path(`${pathData(points)}Z`, paint)
}

/** Lies on one row of pixels, so that it stays sharp. */
export function horizontalLine(y: number, left: number, right: number, paint: Paint): PathShape {
  return path(`M${rounded(left)} ${Math.floor(y) + 0.5}H${rounded(right)}`, paint)
}

export function verticalLine(x: number, top: number, bottom: number, paint: Paint): PathShape {
  return path(`M${Math.floor(x) + 0.5} ${rounded(top)}V${rounded(bottom)}`, paint)
}

/** A triangle with its point at `tip`, facing away from `from`. */
export function arrowhead(from: Point, tip: Point, color: Color, length = 6): PathShape {
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x)
  const corner = (turn: number): Point => ({
    x: tip.x - length * Math.cos(angle + turn),
    y: tip.y - length * Math.sin(angle + turn),
  })
  return polygon([tip, corner(0.5), corner(-0.5)], { fill: color })
}

export function group(children: Shape[], options: Omit<GroupShape, 'kind' | 'children'> = {}): GroupShape {
  return { kind: 'group', children, ...options }
}

/** A hundredth of a pixel is as much as anyone sees, and keeps an SVG short. */
export function rounded(length: number): number {
  return Math.round(length * 100) / 100
}

function pathData(points: readonly Point[]): string {
  return `M${points.map(({ x, y }) => `${rounded(x)} ${rounded(y)}`).join('L')}`
}
