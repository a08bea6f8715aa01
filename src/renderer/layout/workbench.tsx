import { useEffect, type ReactNode } from 'react'
import { Group, Panel, Separator } from 'react-resizable-panels'
import type { Current } from '../state/current'
import { closeDialog, useOpenDialog } from '../state/dialog'
import { useWorkspace } from '../state/workspace'
import { LOG_DIALOGS } from '../views/dialogs'
import { Sidebar } from './sidebar'
import { ViewArea } from './view-area'

export function Workbench(current: Current): ReactNode {
  const dialog = useOpenDialog()
  const LogDialog = dialog && LOG_DIALOGS[dialog]
  const { run, walk } = current
  useEffect(
    () => useWorkspace.getState().settle({ runId: run.id, walkId: walk?.id ?? null }),
    [run.id, walk?.id],
  )
  return (
    <>
      <Group className="workbench">
        <Panel defaultSize={270}>
          <Sidebar {...current} />
        </Panel>
        <Separator className="pane-separator" />
        <Panel>
          <ViewArea {...current} />
        </Panel>
      </Group>
      {LogDialog && <LogDialog {...current} onClose={closeDialog} />}
    </>
  )
}
