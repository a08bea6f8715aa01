import { createContext, use, type ReactNode } from 'react'
import { createPortal } from 'react-dom'

interface ViewRoom {
  /** The right end of the tab strip or, in a narrow view, the panel that a button there opens. */
  slot: HTMLElement | null
  isNarrow: boolean
}

export const ViewRoomContext = createContext<ViewRoom>({ slot: null, isNarrow: false })

export function useIsNarrow(): boolean {
  return use(ViewRoomContext).isNarrow
}

/** Puts a view's controls beside the tabs. */
export function ViewToolbar({ children }: { children: ReactNode }): ReactNode {
  const { slot } = use(ViewRoomContext)
  return slot && createPortal(children, slot)
}

/** Controls that stand where they are for as long as the view has room. */
export function SpareControls({ children }: { children: ReactNode }): ReactNode {
  return useIsNarrow() ? <ViewToolbar>{children}</ViewToolbar> : children
}
