import { resolveColor, type Palette } from '../../core/scene/palette'
import {
  HATCH,
  type GroupShape,
  type PathShape,
  type RectShape,
  type Shape,
  type TextShape,
} from '../../core/scene/shapes'
import { BASELINE_EM, FONT_STACK, textWidth } from '../../core/scene/text'

type Context = CanvasRenderingContext2D

const ANCHOR_SHARE = { start: 0, middle: 0.5, end: 1 }
const hatchPatterns = new Map<string, CanvasPattern>()

export function paintCanvas(context: Context, shapes: Shape[], palette: Palette): void {
  for (const shape of shapes) {
    if (shape.kind === 'group') paintGroup(context, shape, palette)
    else if (shape.kind === 'text') paintText(context, shape, palette)
    else paintFigure(context, shape, palette)
  }
}

function paintGroup(context: Context, { children, offset, scale, clip }: GroupShape, palette: Palette): void {
  if (!offset && !scale && !clip) return paintCanvas(context, children, palette)
  context.save()
  if (offset) context.translate(offset.x, offset.y)
  if (scale) context.scale(scale, scale)
  if (clip) {
    context.beginPath()
    context.rect(clip.x, clip.y, clip.width, clip.height)
    context.clip()
  }
  paintCanvas(context, children, palette)
  context.restore()
}

function paintText(context: Context, { x, y, size, anchor, runs }: TextShape, palette: Palette): void {
  const width = runs.reduce((sum, run) => sum + textWidth(run.text, size), 0)
  let left = x - width * ANCHOR_SHARE[anchor]
  for (const run of runs) {
    context.font = `${run.bold ? 'bold ' : ''}${size}px ${FONT_STACK}`
    context.fillStyle = resolveColor(run.color, palette)
    context.fillText(run.text, left, Math.round(y + size * BASELINE_EM))
    left += textWidth(run.text, size)
  }
}

function paintFigure(context: Context, shape: RectShape | PathShape, palette: Palette): void {
  if (
    shape.kind === 'rect' &&
    shape.fill &&
    !(shape.radius || shape.hatch || shape.stroke || shape.opacity !== undefined)
  ) {
    // Dense rows hold hundreds of these, and a path for each costs several times as much.
    context.fillStyle = resolveColor(shape.fill, palette)
    return context.fillRect(shape.x, shape.y, shape.width, shape.height)
  }
  const outline = outlineOf(shape)
  context.globalAlpha = shape.opacity ?? 1
  if (shape.fill) {
    context.fillStyle = resolveColor(shape.fill, palette)
    context.fill(outline)
  }
  if (shape.hatch) {
    context.fillStyle = hatchPattern(context, resolveColor(shape.hatch, palette))
    context.fill(outline)
  }
  if (shape.stroke) {
    context.strokeStyle = resolveColor(shape.stroke, palette)
    context.lineWidth = shape.strokeWidth ?? 1
    context.setLineDash(shape.dash ?? [])
    context.stroke(outline)
  }
  context.globalAlpha = 1
}

function outlineOf(shape: RectShape | PathShape): Path2D {
  if (shape.kind === 'path') return new Path2D(shape.d)
  const outline = new Path2D()
  if (shape.radius) outline.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius)
  else outline.rect(shape.x, shape.y, shape.width, shape.height)
  return outline
}

function hatchPattern(context: Context, color: string): CanvasPattern | string {
  const side = Math.round(HATCH.spacing * devicePixelRatio)
  const key = `${color} ${side}`
  const known = hatchPatterns.get(key)
  if (known) return known

  const tile = new OffscreenCanvas(side, side).getContext('2d')
  if (!tile) return color
  tile.strokeStyle = color
  tile.lineWidth = HATCH.strokeWidth * devicePixelRatio
  // The outer two stripes fill in the corners, so that tiles join.
  for (const shift of [-side, 0, side]) {
    tile.moveTo(shift - side, 2 * side)
    tile.lineTo(shift + 2 * side, -side)
  }
  tile.stroke()
  const pattern = context.createPattern(tile.canvas, 'repeat')
  if (!pattern) return color
  pattern.setTransform(new DOMMatrix().scale(1 / devicePixelRatio))
  hatchPatterns.set(key, pattern)
  return pattern
}
