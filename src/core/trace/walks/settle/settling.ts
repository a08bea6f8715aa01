import type { VertexId } from '../../../model'
import type { Visit } from '../visit'
import type { WalkDraft } from '../walk-draft'

/** A walk's vertices while conclusions are drawn. They may be changed; the draft may not. */
export interface Settling {
  draft: WalkDraft
  visits: Visit[]
  /** By their parent's id. */
  children: Map<VertexId, Visit[]>
}
