import { useEffect, useEffectEvent, useLayoutEffect, useState, type RefObject } from 'react'
import { leastVisible, type Axis } from '../../../core/scene/timeline/data/axis'
import type { Interval } from '../../../core/scene/timeline/data/interval'
import type { Brush } from './brush-totals'
import { Gestures } from './gestures'
import { listenForRangeKeys } from './range-keys'
import { Viewport } from './viewport'

interface NavigationProps {
  axis: Axis
  domain: Interval
  range: Interval
  onRangeChange: (range: Interval | null) => void
  labelWidth: number
  takesKeys: boolean
  /** The position under the pointer. */
  pointerAt: number | null
  selection: Interval | null
}

interface Navigation {
  viewport: Viewport
  brush: Brush | null
  clearBrush: () => void
  panning: boolean
}

/** Lets the pointer and the keys move the range, and brush a part of it. */
export function useNavigation(
  surface: RefObject<HTMLElement | null>,
  scroller: RefObject<HTMLElement | null>,
  props: NavigationProps,
): Navigation {
  const { axis, domain, range, onRangeChange, takesKeys, pointerAt, selection } = props
  const state = { domain, range, leastLength: leastVisible(axis), onChange: onRangeChange }
  const [viewport] = useState(() => new Viewport(state))
  useLayoutEffect(() => viewport.update(state))
  const [brush, setBrush] = useState<Brush | null>(null)
  const [panning, setPanning] = useState(false)

  const labelWidth = useEffectEvent(() => props.labelWidth)
  useEffect(() => {
    if (!surface.current || !scroller.current) return
    const gestures = new Gestures(surface.current, {
      viewport,
      scroller: scroller.current,
      labelWidth: () => labelWidth(),
      onBrush: (interval, done) => setBrush(interval && { interval, done }),
      onPanning: setPanning,
    })
    return () => gestures.dispose()
  }, [surface, scroller, viewport])

  const anchor = useEffectEvent(() => {
    const middle = selection && (selection.from + selection.to) / 2
    return pointerAt ?? (middle !== null && middle >= range.from && middle <= range.to ? middle : undefined)
  })
  const subject = useEffectEvent(() => brush?.interval ?? selection ?? domain)
  useEffect(() => {
    const lifetime = new AbortController()
    const chart = surface.current
    if (takesKeys && chart)
      listenForRangeKeys(
        { chart, viewport, anchor: () => anchor(), subject: () => subject() },
        lifetime.signal,
      )
    return () => lifetime.abort()
  }, [surface, viewport, takesKeys])

  const brushed = brush !== null
  useEffect(() => {
    if (!brushed) return
    const clear = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || document.querySelector('dialog[open], :popover-open')) return
      event.preventDefault()
      setBrush(null)
    }
    // Ahead of the window's own Escape, which would clear the selection too.
    addEventListener('keydown', clear, true)
    return () => removeEventListener('keydown', clear, true)
  }, [brushed])

  return { viewport, brush, clearBrush: () => setBrush(null), panning }
}
