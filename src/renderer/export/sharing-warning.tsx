import { ShieldAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

export function SharingWarning({ isRedacted }: { isRedacted: boolean }): ReactNode {
  return (
    <p className="export-warning" data-redacted={isRedacted}>
      {isRedacted ? <ShieldAlert aria-hidden /> : <TriangleAlert aria-hidden />}
      {isRedacted
        ? 'Redaction cannot be perfect. Read this before you share it.'
        : 'Not redacted: this may hold passwords, keys and tokens.'}
    </p>
  )
}
