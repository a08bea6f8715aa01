import { createContext, use, type ReactNode } from 'react'
import { createPortal } from 'react-dom'

export const ViewToolbarSlot = createContext<HTMLElement | null>(null)

/** Puts a view's controls at the right end of the tab strip. */
export function ViewToolbar({ children }: { children: ReactNode }): ReactNode {
  const slot = use(ViewToolbarSlot)
  return slot && createPortal(children, slot)
}
