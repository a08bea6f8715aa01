import type { Cleaner } from '../clean'
import { findLandmark, LONGEST_PREFIX } from '../landmarks'
import type { Line } from '../line'
import { KNOWN_WRAPPERS } from './known-wrappers'
import { learnPrefix } from './learned-prefix'
import { type Layer, unwrapLayer } from './stack'
import type { Wrapper } from './wrapper'

/** A known wrapper's name, or an unknown prefix with the text that it starts. */
type Step = string | { prefix: string; text: string }

/** The layers, outermost first, that stand between the start of one line and its landmark. */
export type Explanation = Step[]

const MOST_LAYERS = 6
const QUOTED_START = /\{"[\w@]|\b(?:time|ts|level)=/
/** What core puts before a plugin's line is an envelope, which the records keep. */
const PLUGIN_ENVELOPE =
  /(?:terraform-provi\S{1,200}|\] +(?:provider|plugin)\.\S{1,200}|plugin[.:] ?(?:terraform|tofu)\S{0,200}): $|\(internal\) $/

/** Null where the line holds no landmark. `from` skips a landmark that is the wrapper's own. */
export function explain(line: Line, cleaner: Cleaner, from = 0, depth = 0): Explanation | null {
  const { text } = line
  const found = findLandmark(text.slice(from))
  const landmarkAt = found < 0 ? -1 : from + found
  if (landmarkAt === 0) return []
  if (depth === MOST_LAYERS) return null
  const inside = (step: Step, inner: Line): Explanation | null => {
    const rest = explain(inner, cleaner, 0, depth + 1)
    return rest && [step, ...rest]
  }
  for (const wrapper of from === 0 ? KNOWN_WRAPPERS : []) {
    if (landmarkAt < 0 && !wrapper.quotes && !QUOTED_START.test(text.slice(0, LONGEST_PREFIX))) continue
    const inner = { ...line }
    const steps = unwrapLayer(wrapper, inner, cleaner) ? inside(wrapper.name, inner) : null
    if (steps) return steps
  }
  const quotedAt = text.slice(0, landmarkAt < 0 ? LONGEST_PREFIX : landmarkAt).search(QUOTED_START)
  for (const at of [quotedAt, landmarkAt]) {
    const prefix = text.slice(0, Math.max(at, 0))
    if (prefix === '' || prefix.includes('\n') || PLUGIN_ENVELOPE.test(prefix)) continue
    const steps = inside({ prefix, text }, { ...line, text: text.slice(at) })
    if (steps) return steps
  }
  return null
}

/** The layers that explain every one of these lines, or null where they have none in common. */
export function commonLayers(explanations: Explanation[]): Layer[] | null {
  const [first = []] = explanations
  if (explanations.some(({ length }) => length !== first.length)) return null
  const layers = first.map((step, depth) => {
    const steps = explanations.map((explanation) => explanation[depth])
    if (typeof step === 'string') return steps.every((other) => other === step) ? step : null
    return steps.every((other) => typeof other === 'object') ? learnPrefix(steps) : null
  })
  return layers.every((layer) => layer !== null) ? layers : null
}

/** The known wrapper that puts a time on most of these lines. */
export function stampingWrapper(lines: Line[]): string | null {
  const stamps = (wrapper: Wrapper, line: Line): boolean => wrapper.unwrap(line) && line.stamp !== null
  const found = KNOWN_WRAPPERS.find(
    (wrapper) =>
      !wrapper.quotes &&
      lines.filter((line) => stamps(wrapper, { ...line, stamp: null })).length > lines.length / 2,
  )
  return found?.name ?? null
}
