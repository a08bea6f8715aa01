import { select, zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3'
import type { Box, Point, Size } from '../../core/scene/shapes'

const SCALE_EXTENT: [number, number] = [0.01, 3]
const LARGEST_FIT = 1.15
const READABLE_SCALE = 0.8
const FIT_MARGIN = 16

/** Pans and zooms a drawing on a canvas. Points are in the drawing's coordinates unless they say `screen`. */
export class GraphCamera {
  transform: ZoomTransform = zoomIdentity
  private readonly behaviour = zoom<HTMLCanvasElement, unknown>().scaleExtent(SCALE_EXTENT).clickDistance(4)

  constructor(
    private readonly canvas: HTMLCanvasElement,
    onMove: () => void,
  ) {
    this.behaviour.on('zoom', ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      this.transform = transform
      onMove()
    })
    // A double click opens a group.
    select(canvas).call(this.behaviour).on('dblclick.zoom', null)
  }

  get area(): Box {
    const { k } = this.transform
    const [width, height] = [this.canvas.clientWidth / k, this.canvas.clientHeight / k]
    return { ...this.fromScreen({ x: 0, y: 0 }), width, height }
  }

  fromScreen({ x, y }: Point): Point {
    return { x: this.transform.invertX(x), y: this.transform.invertY(y) }
  }

  fit({ width, height }: Size): void {
    const room = (length: number): number => length - 2 * FIT_MARGIN
    const scale = Math.min(
      LARGEST_FIT,
      room(this.canvas.clientWidth) / width,
      room(this.canvas.clientHeight) / height,
    )
    this.centre({ x: 0, y: 0, width, height }, Math.max(scale, SCALE_EXTENT[0]))
  }

  /** Moves only if the box is out of sight, or too small to read. */
  reveal(box: Box): void {
    const { x, y, width, height } = this.area
    const isInSight =
      box.x >= x && box.y >= y && box.x + box.width <= x + width && box.y + box.height <= y + height
    const { k } = this.transform
    if (!isInSight || k < READABLE_SCALE / 2) this.centre(box, Math.max(k, READABLE_SCALE))
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(select(this.canvas), factor)
  }

  dispose(): void {
    select(this.canvas).on('.zoom', null)
  }

  private centre({ x, y, width, height }: Box, scale: number): void {
    const transform = zoomIdentity
      .translate(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2)
      .scale(scale)
      .translate(-x - width / 2, -y - height / 2)
    this.behaviour.transform(select(this.canvas), transform)
  }
}
