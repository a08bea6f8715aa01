import { closingQuote } from '../../model'
import { detach } from '../../records/detach'

const ESCAPE = /\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(00(?:0[0-9a-f]|10)[0-9a-f]{4})|(.))/g
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }
const MOST_REMEMBERED_TYPES = 2000
const typeNames = new Map<string, string>()

/** Undoes Go's `%q` on the text between two quotes. */
export function unquote(text: string, open: number, close = closingQuote(text, open)): string {
  const inner = text.slice(open + 1, close)
  if (!inner.includes('\\')) return inner
  return inner.replace(ESCAPE, (_, byte?: string, short?: string, long?: string, letter: string = '') => {
    const code = byte ?? short ?? long
    return code === undefined ? (CONTROLS[letter] ?? letter) : String.fromCodePoint(parseInt(code, 16))
  })
}

/** The items of `[]string{"a", "b"}`. */
export function quotedItems(text: string): string[] {
  const items: string[] = []
  for (let open = text.indexOf('"'); open >= 0;) {
    const close = closingQuote(text, open)
    items.push(detach(unquote(text, open, close)))
    open = text.indexOf('"', close + 1)
  }
  return items
}

/** "NodeLocal" for "*terraform.NodeLocal". The result is safe to keep. */
export function typeName(goType: string): string {
  const known = typeNames.get(goType)
  if (known !== undefined) return known
  const name = detach(goType.slice(goType.indexOf('.') + 1))
  if (typeNames.size < MOST_REMEMBERED_TYPES) typeNames.set(detach(goType), name)
  return name
}
