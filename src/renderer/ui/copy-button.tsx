import { Check, Copy } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { bridge } from '../data/bridge'
import { IconButton } from './button'

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const [copied, setCopied] = useState<string | null>(null)
  const copy = (): void => {
    bridge.copyText(text)
    setCopied(text)
  }
  return (
    <IconButton
      icon={copied === text ? Check : Copy}
      label={label}
      onClick={copy}
      onBlur={() => setCopied(null)}
    />
  )
}
