import { detach } from './detach'
import type { Entry } from './entry'

const VERSION_LINE = /^(?:Terraform|OpenTofu) version: /
const MOST_UNITS = 10_000

/** Says which of several interleaved processes wrote an entry. */
export class Units {
  /** Containers or jobs that ran Terraform beside the first. */
  readonly separatedWriters = new Set<string>()
  private firstWriter: string | null = null
  private readonly names = new Map<string, string>()

  unitOf(entry: Entry, underTerragrunt: boolean): string | null {
    if (entry.unit !== null) return this.named(entry.unit)
    const { writer } = entry.origin
    if (writer === null) return null
    if (underTerragrunt && (writer.includes('/') || this.names.has(writer))) return this.named(writer)
    // A label can change within one run, so only a run of its own proves another process.
    if (entry.plugin === null && VERSION_LINE.test(entry.message)) {
      this.firstWriter ??= detach(writer)
      if (writer !== this.firstWriter) this.separatedWriters.add(detach(writer))
    }
    return this.separatedWriters.has(writer) ? this.named(writer) : null
  }

  private named(label: string): string | null {
    let name = this.names.get(label)
    if (name === undefined && this.names.size < MOST_UNITS) this.names.set((name = detach(label)), name)
    return name ?? null
  }
}
