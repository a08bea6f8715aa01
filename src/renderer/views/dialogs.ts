import type { ComponentType } from 'react'
import { ExportDialog } from '../export/export-dialog'
import { CompareDialog } from '../compare/compare-dialog'
import { GoToLineDialog } from '../log/go-to-line-dialog'
import type { Current } from '../state/current'
import type { DialogName } from '../state/dialog'

export interface LogDialogProps extends Current {
  onClose: () => void
}

/** The dialogs that need an open log. */
export const LOG_DIALOGS: Partial<Record<DialogName, ComponentType<LogDialogProps>>> = {
  export: ExportDialog,
  compare: CompareDialog,
  'go-to-line': GoToLineDialog,
}
