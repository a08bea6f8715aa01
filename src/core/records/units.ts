import { findLandmark } from '../input/landmarks'
import type { Line } from '../input/line'
import { detach } from './detach'
import type { Entry } from './entry'

const VERSION_LINE = /^(?:Terraform|OpenTofu) version: /
const PATH = /^(?:[./]|\w:)/
const MOST_UNITS = 10_000

/** Says which of several interleaved processes wrote an entry. */
export class Units {
  /** Containers or jobs that ran Terraform beside the first. */
  readonly separatedWriters = new Set<string>()
  private firstWriter: string | null = null
  private readonly terraformContainers = new Set<string>()
  private readonly names = new Map<string, string>()

  unitOf(entry: Entry, underTerragrunt: boolean): string | null {
    if (entry.unit !== null) return this.named(entry.unit)
    const { label, container } = entry.origin
    if (underTerragrunt && label !== null && (PATH.test(label) || this.names.has(label))) return this.named(label)
    const writer = container ?? label
    if (writer === null) return null
    // A label can change within one run, so only a run of its own proves another process.
    if (entry.plugin === null && VERSION_LINE.test(entry.message)) {
      this.firstWriter ??= detach(writer)
      if (writer !== this.firstWriter) this.separatedWriters.add(detach(writer))
    }
    return this.separatedWriters.has(writer) ? this.named(writer) : null
  }

  /** The line is from a container that shows no sign of Terraform, beside one that does. */
  isForeign({ container, stamped, text }: Line): boolean {
    if (container === null || this.terraformContainers.has(container)) return false
    if (!stamped && findLandmark(text) !== 0) return this.terraformContainers.size > 0
    this.terraformContainers.add(detach(container))
    return false
  }

  private named(label: string): string | null {
    let name = this.names.get(label)
    if (name === undefined && this.names.size < MOST_UNITS) this.names.set((name = detach(label)), name)
    return name ?? null
  }
}
