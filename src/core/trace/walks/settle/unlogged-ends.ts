import type { Moment } from '../../../model'
import { markComplete, markEnd, markStart, type Visit } from '../visit'
import type { Settling } from './settling'

/** To 0.11 no line says that a vertex is complete. One with no eval tree is instant, and a parent ends with its last child. */
export function completeUnloggedEnds({ draft, visits, children }: Settling): void {
  if (draft.visitLines !== 'pathed') return
  // A child's id is above its parent's.
  for (const visit of visits.toReversed()) {
    const { vertex, evaluates, expansion } = visit
    if (vertex.readyLine === null) continue
    const ready = { atMs: vertex.readyMs, line: vertex.readyLine }
    if (expansion) markComplete(vertex, lastCompletion(children.get(vertex.id) ?? [], expansion))
    else if (!evaluates) {
      markStart(vertex, ready)
      markEnd(vertex, ready)
      markComplete(vertex, ready)
    } else if (!draft.showsEnds && vertex.startLine === null) {
      markStart(vertex, ready)
      vertex.inferred = true
    }
  }
}

function lastCompletion(children: Visit[], expansion: Moment): Moment | null {
  let last = expansion
  for (const { vertex } of children) {
    if (vertex.completeLine === null) return null
    if (vertex.completeLine > last.line) last = { atMs: vertex.completeMs, line: vertex.completeLine }
  }
  return last
}
