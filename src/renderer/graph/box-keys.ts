import type { Drawing } from '../../core/scene/graph/layout'
import type { BoxIndex } from '../../core/scene/graph/links'
import type { Point } from '../../core/scene/shapes'

export const GRAPH_KEYS = [
  { keys: ['←', '→'], does: 'Select a dependency, or a dependent' },
  { keys: ['↑', '↓'], does: 'Select the box above or below' },
  { keys: ['Enter'], does: 'Open the selected group' },
  { keys: ['W', 'S'], does: 'Zoom in, or out' },
  { keys: ['0'], does: 'Fit the whole graph' },
]

/** Where an arrow key leads: sideways along an edge, else up or down. Null for another key, or at an end. */
export function boxAfterKey({ boxes, links }: Drawing, from: BoxIndex | null, key: string): BoxIndex | null {
  if (!key.startsWith('Arrow')) return null
  const centreOf = (index: BoxIndex | null): Point => {
    const at = boxes[index ?? -1]?.at
    return at ? { x: at.x + at.width / 2, y: at.y } : { x: 0, y: 0 }
  }
  const start = centreOf(from)
  const all = boxes.map((_, index) => index)
  const choices: Record<string, BoxIndex[]> = {
    ArrowLeft: links.filter((link) => link.to === from).map((link) => link.from),
    ArrowRight: links.filter((link) => link.from === from).map((link) => link.to),
    ArrowUp: all.filter((index) => centreOf(index).y < start.y),
    ArrowDown: all.filter((index) => centreOf(index).y > start.y),
  }
  const distance = (index: BoxIndex): number =>
    Math.hypot(centreOf(index).x - start.x, centreOf(index).y - start.y)
  return (from === null ? all : choices[key])?.sort((a, b) => distance(a) - distance(b))[0] ?? null
}
