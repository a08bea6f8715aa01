import type { LineNumber } from '../../model'
import { PrefixTable } from '../../syntax/prefix-table'
import type { Entry } from '../records/entry'
import { RepeatFolder } from './repeats'

/** Less than any silence that is reported. */
const LONGEST_SKIP_MS = 1000

/** Some of core's messages, by how they start. */
export interface Want {
  prefix: string
  /** Its records get this as their `topic`. With -1 they are not wanted at any level. */
  topic: number
  /** Its readers never look at the line before or after. */
  isSelfContained: boolean
  /** Those that hold this are not wanted. */
  except: RegExp | null
  /** How those end that begin the build of a subgraph. */
  subgraphEnding: string | null
  /** A subgraph's build logs them as a graph's does, and then they are not wanted. */
  isOfBuild: boolean
}

/**
 * Drops core's records that nobody asked for: at TRACE, all that no `Want` fits. They still show that a run was alive, so of each stretch of them the
 * first and the last are kept, unless the records around it show as much. A gap or a step back in time ends a stretch.
 */
export class Selector {
  private selected: Entry[] = []
  private readonly wants: PrefixTable<Want>
  private readonly repeats = new RepeatFolder()
  /** The record before the stretch, if it is self-contained. */
  private before: Entry | null = null
  private first: Entry | null = null
  private last: Entry | null = null
  /** The record that began a subgraph's build, while only self-contained ones have followed. */
  private subgraph: Entry | null = null

  constructor(wants: readonly Want[]) {
    this.wants = new PrefixTable(wants)
  }

  readonly add = (record: Entry): void => {
    const isCores = record.kind === 'log' && record.plugin === null && !record.fromTerragrunt
    const want = isCores ? this.wants.find(record.message) : undefined
    if (want ? !this.isWanted(record, want) : isCores && record.level === 'TRACE')
      return this.addUnwanted(record)
    if (want) record.topic = want.topic
    const isSelfContained = want !== undefined && want.isSelfContained && !record.waiting
    if (want?.subgraphEnding && record.message.endsWith(want.subgraphEnding)) this.subgraph = record
    else if (!isSelfContained) this.subgraph = null
    if (this.first && isSelfContained && this.before && this.follows(this.before, record))
      this.first = this.last = null
    else this.endStretch()
    this.before = isSelfContained ? record : null
    // The oldest form has another prefix, and is rare.
    const isFoldable = record.waiting && record.level === 'TRACE' && record.message[0] === 'd'
    if (!isFoldable || !this.repeats.folds(record, this.selected.at(-1))) this.selected.push(record)
  }

  readonly takesRepeat = (message: string, line: LineNumber): boolean =>
    this.repeats.foldsAlike(message, line, this.selected.at(-1))

  endStretch(): void {
    if (!this.first) return
    this.selected.push(this.first)
    if (this.last) this.selected.push(this.last)
    this.before = this.first = this.last = null
  }

  take(): Entry[] {
    const { selected } = this
    this.selected = []
    this.repeats.trim()
    return selected
  }

  private isWanted({ message, unit }: Entry, { topic, except, isOfBuild }: Want): boolean {
    if (isOfBuild && this.subgraph !== null && this.subgraph.unit === unit) return false
    return topic >= 0 && !except?.test(message)
  }

  private addUnwanted(record: Entry): void {
    if (this.first && this.follows(this.first, record)) return void (this.last = record)
    this.endStretch()
    if (this.before && !this.follows(this.before, record)) this.before = null
    this.first = record
  }

  /** Whether a record comes soon after `start`, in order, and shows nothing new of the run. */
  private follows(start: Entry, { atMs, unit, level }: Entry): boolean {
    if (start.atMs === null || atMs === null || unit !== start.unit) return false
    // One line at TRACE shows the run to be traced.
    if (level === 'TRACE' && start.level !== 'TRACE') return false
    return atMs >= ((this.last ?? this.first ?? start).atMs ?? atMs) && atMs - start.atMs < LONGEST_SKIP_MS
  }
}
