import { lengthOf, type Interval } from '../../../core/scene/timeline/data/interval'
import { isTyping } from '../../commands/key-names'
import type { Viewport } from './viewport'

interface KeyTarget {
  chart: Element
  viewport: Viewport
  /** Where zooming holds still: the pointer, if it is over the plot. */
  anchor: () => number | undefined
  /** What F frames. */
  subject: () => Interval | null
}

/** By the key's place, so that the four lie together on any layout. Doublings, or screens, each second. */
const MOTIONS: Record<string, { zoom: number; pan: number }> = {
  KeyW: { zoom: -4, pan: 0 },
  KeyS: { zoom: 4, pan: 0 },
  KeyA: { zoom: 0, pan: -1.2 },
  KeyD: { zoom: 0, pan: 1.2 },
}
/** A tap moves for this long. */
const TAP_MS = 150
const LONGEST_FRAME_MS = 50

function isMeantFor(
  chart: Element,
  { ctrlKey, metaKey, altKey, defaultPrevented, target }: KeyboardEvent,
): boolean {
  const isCovered = document.querySelector('dialog[open]')?.contains(chart) === false
  return !(ctrlKey || metaKey || altKey || defaultPrevented || isTyping(target) || isCovered)
}

/** W A S D move smoothly while held, F frames the subject and 0 fits, until the signal ends it. */
export function listenForRangeKeys(
  { chart, viewport, anchor, subject }: KeyTarget,
  signal: AbortSignal,
): void {
  const moving = new Map<string, { held: boolean; owedMs: number }>()

  const advance = (lastMs: number): void => {
    requestAnimationFrame((nowMs) => {
      if (signal.aborted) return
      const frameMs = Math.min(LONGEST_FRAME_MS, Math.max(0, nowMs - lastMs))
      for (const [code, key] of moving) {
        const { zoom = 0, pan = 0 } = MOTIONS[code] ?? {}
        const seconds = (key.held ? frameMs : Math.min(frameMs, key.owedMs)) / 1000
        if (zoom !== 0) viewport.zoom(2 ** (zoom * seconds), anchor())
        else viewport.pan(pan * seconds * lengthOf(viewport.range))
        key.owedMs = Math.max(0, key.owedMs - frameMs)
        if (!key.held && key.owedMs === 0) moving.delete(code)
      }
      if (moving.size > 0) advance(nowMs)
    })
  }
  const press = (event: KeyboardEvent): void => {
    if (event.repeat || !isMeantFor(chart, event)) return
    const framed = event.key.toLowerCase() === 'f' ? subject() : null
    if (framed) viewport.frame(framed)
    else if (event.key === '0') viewport.fit()
    else if (event.code in MOTIONS) {
      if (moving.size === 0) advance(performance.now())
      moving.set(event.code, { held: true, owedMs: TAP_MS + (moving.get(event.code)?.owedMs ?? 0) })
    } else return
    event.preventDefault()
  }
  const release = ({ code }: KeyboardEvent): void => {
    const key = moving.get(code)
    if (key) key.held = false
  }
  addEventListener('keydown', press, { signal })
  addEventListener('keyup', release, { signal })
  addEventListener('blur', () => moving.forEach((key) => (key.held = false)), { signal })
}
