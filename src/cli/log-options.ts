import type { Command } from 'commander'

export interface LogOptions {
  with?: string
}

export interface RedactOption {
  redact: boolean
}

export const LOG_ARGUMENT = 'a Terraform or OpenTofu log, or - for standard input'

export function withLogOptions(command: Command): Command {
  return command.option('--with <file>', "add the same run's terminal output")
}

export function withRedactOption(command: Command): Command {
  return command.option('--no-redact', 'leave secrets in')
}
