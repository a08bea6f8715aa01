import { createElement, Suspense, type ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { KeysDialog } from '../commands/keys-dialog'
import { Palette } from '../commands/palette'
import { showProblem } from '../data/window-state'
import type { Current } from '../state/current'
import { closeDialog, useOpenDialog } from '../state/dialog'
import { LOG_DIALOGS } from '../views/dialogs'

function abandon(error: unknown): void {
  closeDialog()
  showProblem(error)
}

export function Dialogs({ current }: { current: Current | null }): ReactNode {
  const name = useOpenDialog()
  if (name === 'palette') return <Palette current={current} onClose={closeDialog} />
  if (name === 'keys') return <KeysDialog onClose={closeDialog} />
  const dialog = name && LOG_DIALOGS[name]
  if (!dialog || !current) return null
  return (
    <ErrorBoundary key={name} fallback={null} onError={abandon}>
      <Suspense>{createElement(dialog, { ...current, onClose: closeDialog })}</Suspense>
    </ErrorBoundary>
  )
}
