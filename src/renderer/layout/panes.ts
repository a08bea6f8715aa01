import { createRef, type RefObject } from 'react'
import type { LayoutChangedMeta, PanelImperativeHandle } from 'react-resizable-panels'
import { updatePreferences, usePreferences } from '../data/preferences'

export type PaneName = 'sidebar' | 'details' | 'log'

interface Pane {
  /** In pixels. */
  usualSize: number
  minSize: number
  ref: RefObject<PanelImperativeHandle | null>
}

export const PANES: Record<PaneName, Pane> = {
  sidebar: { usualSize: 272, minSize: 200, ref: createRef() },
  details: { usualSize: 304, minSize: 220, ref: createRef() },
  log: { usualSize: 216, minSize: 96, ref: createRef() },
}

/** In a small window, a pane starts with no more than this share of it. */
const LARGEST_SHARE = { sidebar: 0.21, details: 0.212, log: 0.24 }

/** A remembered size of 0 is a hidden pane. */
export function startingSize(name: PaneName): number {
  const { usualSize, minSize } = PANES[name]
  const room = (name === 'log' ? window.innerHeight : window.innerWidth) * LARGEST_SHARE[name]
  return usePreferences.getState().paneSizes[name] ?? Math.round(Math.max(minSize, Math.min(usualSize, room)))
}

function remember(sizes: Record<string, number>): void {
  updatePreferences({ paneSizes: { ...usePreferences.getState().paneSizes, ...sizes } })
}

/** Sizes that a small window forces on the panes are not kept. */
export function rememberSizes(_layout: unknown, { isUserInteraction }: LayoutChangedMeta): void {
  if (!isUserInteraction) return
  // The panes take their new sizes when they are next drawn.
  requestAnimationFrame(() => {
    const sizes = Object.entries(PANES).flatMap(([name, { ref }]) =>
      ref.current ? [[name, Math.round(ref.current.getSize().inPixels)] as const] : [],
    )
    remember(Object.fromEntries(sizes))
  })
}

export function showPane(name: PaneName): void {
  const { ref, usualSize } = PANES[name]
  if (!ref.current?.isCollapsed()) return
  ref.current.resize(usualSize)
  remember({ [name]: usualSize })
}

export function togglePane(name: PaneName): void {
  const pane = PANES[name].ref.current
  if (!pane || pane.isCollapsed()) return showPane(name)
  pane.collapse()
  remember({ [name]: 0 })
}
