const IS_MAC = navigator.userAgent.includes('Macintosh')

const SYMBOLS: Record<string, string> = {
  Mod: IS_MAC ? '⌘' : 'Ctrl',
  Alt: IS_MAC ? '⌥' : 'Alt',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
}

/** "Mod+K", "Shift+F3", "?". Mod is Command on a Mac and Control elsewhere. */
export function keyName(
  event: Pick<KeyboardEvent, 'key' | 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'>,
): string {
  const { key, altKey, shiftKey } = event
  const isCharacter = key.length === 1
  const modifiers = [
    (IS_MAC ? event.metaKey : event.ctrlKey) && 'Mod',
    altKey && 'Alt',
    // Whether a sign or a digit needs Shift depends on the keyboard's layout.
    shiftKey && (!isCharacter || /[a-z]/i.test(key)) && 'Shift',
  ]
  return [...modifiers.filter(Boolean), isCharacter ? key.toUpperCase() : key].join('+')
}

export function keyLabel(name: string): string {
  return name.replace(/[A-Za-z]+/g, (word) => SYMBOLS[word] ?? word)
}

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=range])')
  )
}
