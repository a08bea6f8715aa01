import { useEffect } from 'react'
import { isTyping } from '../commands/key-names'
import { bridge } from '../data/bridge'
import { attempt } from '../data/window-state'
import { useOpenDialog } from '../state/dialog'

function openPasted({ target, clipboardData }: ClipboardEvent): void {
  if (isTyping(target) || useOpenDialog.getState() || !clipboardData) return
  const file = clipboardData.files[0]
  const text = clipboardData.getData('text/plain')
  if (file) attempt(bridge.openDropped(file, 'main'))
  else if (text !== '') attempt(bridge.openPasted(text))
}

/** Text, or a copied file, pasted anywhere but in a field opens as a log. */
export function usePasteToOpen(): void {
  useEffect(() => {
    document.addEventListener('paste', openPasted)
    return () => document.removeEventListener('paste', openPasted)
  }, [])
}
