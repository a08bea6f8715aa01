import { useState, type ReactNode } from 'react'
import { CopyButton } from '../ui/copy-button'
import { Segmented } from '../ui/fields'
import { Section } from '../ui/section'

const RECIPES = {
  shell: 'TF_LOG=TRACE TF_LOG_PATH=trace.log terraform apply',
  powershell: '$env:TF_LOG="TRACE"; $env:TF_LOG_PATH="trace.log"; terraform apply',
  terragrunt: 'TF_LOG=TRACE terragrunt run --all --log-level trace -- apply > trace.log 2>&1',
}

const TOOLS = [
  { value: 'shell', label: 'Shell' },
  { value: 'powershell', label: 'PowerShell' },
  { value: 'terragrunt', label: 'Terragrunt' },
] as const

export function RecordingHelp(): ReactNode {
  const [tool, setTool] = useState<keyof typeof RECIPES>(
    navigator.userAgent.includes('Windows') ? 'powershell' : 'shell',
  )
  return (
    <Section
      title="How to record a log"
      aside={<Segmented label="Recipe" value={tool} options={TOOLS} onChange={setTool} />}
    >
      <div className="recipe">
        <code>{RECIPES[tool]}</code>
        <CopyButton label="Copy the command" text={RECIPES[tool]} />
      </div>
      <p className="muted">
        OpenTofu reads the same variables. Only the TRACE level shows the graph and each resource’s wait. To
        watch a run as it happens, start <code>walkscope trace.log --follow</code>.
      </p>
    </Section>
  )
}
