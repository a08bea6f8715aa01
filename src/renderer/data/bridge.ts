import type { Bridge } from '../../preload/bridge'

declare global {
  interface Window {
    walkscope: Bridge
  }
}

export const bridge: Bridge = window.walkscope
