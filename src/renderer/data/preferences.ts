import { create } from 'zustand'
import type { Preferences } from '../../preload/bridge'
import { bridge } from './bridge'

export const usePreferences = create<Preferences>(() => ({ theme: 'system', paneSizes: {} }))

export function updatePreferences(change: Partial<Preferences>): void {
  usePreferences.setState(change)
  bridge.updatePreferences(change)
}
