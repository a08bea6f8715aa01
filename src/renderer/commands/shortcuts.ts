import { useEffect } from 'react'
import { bridge } from '../data/bridge'
import { useOpenDialog } from '../state/dialog'
import { useWorkspace } from '../state/workspace'
import { COMMANDS, isAvailable, type Command } from './commands'
import { isTyping, keyName } from './key-names'

const BACK_BUTTON = 3
const FORWARD_BUTTON = 4

function findCommand(matches: (command: Command) => boolean | undefined): Command | undefined {
  return Object.values(COMMANDS)
    .flat()
    .find((command) => matches(command) && isAvailable(command))
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || useOpenDialog.getState() || document.querySelector('dialog[open]')) return
  const name = keyName(event)
  if (isTyping(event.target) && !/^Mod\+|F\d$/.test(name)) return
  if (name === 'Escape' && document.querySelector(':popover-open')) return
  const command = findCommand(({ keys }) => keys?.includes(name))
  if (!command) return
  event.preventDefault()
  command.run()
}

function onMouseUp({ button }: MouseEvent): void {
  if (button === BACK_BUTTON) useWorkspace.getState().back()
  if (button === FORWARD_BUTTON) useWorkspace.getState().forward()
}

/** Runs commands from the keyboard, the mouse's side buttons and the menu bar. */
export function useShortcuts(): void {
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown)
    window.addEventListener('mouseup', onMouseUp)
    const leaveMenu = bridge.onMenuCommand((chosen) => findCommand(({ menu }) => menu === chosen)?.run())
    return () => {
      window.removeEventListener('keydown', onKeyDown)
      window.removeEventListener('mouseup', onMouseUp)
      leaveMenu()
    }
  }, [])
}
