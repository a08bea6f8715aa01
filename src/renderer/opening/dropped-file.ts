import { create } from 'zustand'
import type { FilePurpose } from '../../preload/bridge'
import { bridge } from '../data/bridge'
import { attempt } from '../data/window-state'

/** The file last dropped as terminal output. If it is refused, it was most likely meant as a log of its own. */
export const useDroppedOutput = create<{ file: File | null }>(() => ({ file: null }))

export function openDropped(file: File, purpose: FilePurpose): void {
  useDroppedOutput.setState({ file: purpose === 'terminal-output' ? file : null })
  attempt(bridge.openDropped(file, purpose))
}
