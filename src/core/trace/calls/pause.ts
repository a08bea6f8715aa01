import type { ProviderWait } from '../../model'
import type { Origin } from './origin'

/** A provider's wait, before it is known whose it was. */
export type Pause = Pick<
  ProviderWait,
  'kind' | 'subject' | 'reason' | 'throttled' | 'count' | 'endMs' | 'lastLine'
> & {
  origin: Origin
  /** When its last line was written. A poll's `endMs` lies one sleep later. */
  lastSeenMs: Origin['atMs']
}
