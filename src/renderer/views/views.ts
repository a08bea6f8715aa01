import type { ComponentType } from 'react'
import type { ViewName } from '../../core/model'
import type { Current } from '../state/current'

export interface View {
  name: ViewName
  label: string
  Component: ComponentType<Current>
  /** The view's own keys, for the list that `?` shows. */
  keys?: { keys: string[]; does: string }[]
}

/** The tabs, in order. */
export const VIEWS: View[] = []
