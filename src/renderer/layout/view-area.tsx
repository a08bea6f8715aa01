import './view-area.css'
import { Suspense, useState, type KeyboardEvent, type ReactNode } from 'react'
import type { Current } from '../state/current'
import { useWorkspace } from '../state/workspace'
import { Contained, LoadingState } from '../ui/states'
import { ViewToolbarSlot } from '../ui/view-toolbar'
import { VIEWS } from '../views/views'

const TAB_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 }

function moveAmongTabs(event: KeyboardEvent<HTMLElement>): void {
  const step = TAB_STEPS[event.key]
  if (step === undefined || event.altKey) return
  const tabs = [...event.currentTarget.querySelectorAll('button')]
  const next = tabs.at((tabs.findIndex((tab) => tab === event.target) + step) % tabs.length)
  next?.focus()
  next?.click()
}

export function ViewArea(current: Current): ReactNode {
  const name = useWorkspace((place) => place.view)
  const go = useWorkspace((place) => place.go)
  const [toolbar, setToolbar] = useState<HTMLElement | null>(null)
  const shown = VIEWS.find((view) => view.name === name) ?? VIEWS[0]
  if (!shown) return null

  return (
    <main className="view-area">
      <div className="view-strip">
        <div className="view-tabs" role="tablist" aria-label="Views" onKeyDown={moveAmongTabs}>
          {VIEWS.map((view) => (
            <button
              key={view.name}
              type="button"
              role="tab"
              aria-selected={view === shown}
              tabIndex={view === shown ? 0 : -1}
              onClick={() => go({ view: view.name })}
            >
              {view.label}
            </button>
          ))}
        </div>
        <div className="view-toolbar" ref={setToolbar} />
      </div>
      <div className="view" role="tabpanel" aria-label={shown.label}>
        <ViewToolbarSlot value={toolbar}>
          <Contained key={shown.name} resetKeys={[current.run.id, current.walk?.id]}>
            <Suspense fallback={<LoadingState />}>
              <shown.Component {...current} />
            </Suspense>
          </Contained>
        </ViewToolbarSlot>
      </div>
    </main>
  )
}
