import type { LogReader } from '../../store/log-reader'
import { wordRemover } from './extra-words'
import { framingOf } from './frames'
import { Redactor } from './redactor'
import type { FoundValues } from './secrets/scan-log'

export interface RedactionOptions {
  redact: boolean
  anonymize?: boolean
  extraWords?: readonly string[]
  /** The log's own lines will be shown, and not only what was worked out from them. */
  showsLines?: boolean
}

/** Past this size, reading every TRACE line would slow a report that shows none of them. */
const ALWAYS_SCANNED_BYTES = 16_000_000

export async function redactorFor(reader: LogReader, options: RedactionOptions): Promise<Redactor> {
  const withTrace = options.showsLines === true || reader.log().sizeBytes <= ALWAYS_SCANNED_BYTES
  return new Redactor({
    found: options.redact ? await foundValues(reader, withTrace) : null,
    removeWords: wordRemover(options.extraWords ?? []),
    anonymizer: options.anonymize ? (await import('./anonymize/anonymizer')).anonymizerFor(reader) : null,
    framing: framingOf(reader.log()),
  })
}

function foundValues(reader: LogReader, withTrace: boolean): Promise<FoundValues> {
  return reader.remember(withTrace ? 'secrets' : 'secrets above trace', async () => {
    const { scanLog } = await import('./secrets/scan-log')
    return scanLog(reader, { withTrace })
  })
}
