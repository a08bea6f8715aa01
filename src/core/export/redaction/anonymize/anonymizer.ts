import { regexEscaped } from '../../../model'
import { detach } from '../../../records/detach'
import type { LogReader } from '../../../store/log-reader'
import { framingOf } from '../frames'
import { vertexNames } from '../log-names'
import { isTerraformWord } from '../vocabulary'
import { AddressAliases } from './addresses'
import { Aliases } from './aliases'
import { withIdentitiesAliased } from './identities'
import { aliasedPath, withPathsAliased } from './paths'

/** Graph dumps repeat their lines many times over. */
const MAX_REMEMBERED_TEXTS = 100_000
const MAX_REMEMBERED_LENGTH = 400
const ENVELOPE = /^\d{4}[-/]\d\d[-/]\d\d[T ][\d:.]{8,18}(?:Z|[+-][\d:]{4,5})? /
const WORD = /(?<![\p{L}\p{N}_/*@-])[\p{L}\p{N}_][\p{L}\p{N}_-]{2,300}(?![\p{L}\p{N}_=/-])/gu

export function anonymizerFor(reader: LogReader): Anonymizer {
  const { runs, sizeBytes } = reader.log()
  const names = vertexNames(reader)
  const salt = JSON.stringify([sizeBytes, runs.map(({ args }) => args), [...names].slice(0, 1000)])
  return new Anonymizer(names, framingOf(reader.log()).units, salt)
}

/** Replaces names that tell whose log this is with aliases. The graph keeps its shape and its types. */
export class Anonymizer {
  private readonly aliases: Aliases
  private readonly addresses: AddressAliases
  private readonly units: RegExp | null
  private readonly remembered = new Map<string, string>()

  constructor(vertexNames: Iterable<string>, units: readonly string[], salt: string) {
    this.aliases = new Aliases(salt)
    this.addresses = new AddressAliases(vertexNames, this.aliases)
    const named = units
      .filter((unit) => /\w/.test(unit))
      .sort((a, b) => b.length - a.length)
      .map(regexEscaped)
      .join('|')
    this.units = named === '' ? null : new RegExp(`(?<=^|[[ ="])(?:${named})(?=$|[\\] ",])`, 'g')
  }

  text(text: string): string {
    const stamp = ENVELOPE.exec(text)?.[0] ?? ''
    const rest = text.slice(stamp.length)
    let replaced = this.remembered.get(rest)
    if (replaced === undefined) {
      replaced = this.replace(rest)
      if (this.remembered.size >= MAX_REMEMBERED_TEXTS) this.remembered.clear()
      if (rest.length <= MAX_REMEMBERED_LENGTH)
        this.remembered.set(detach(rest), (replaced = detach(replaced)))
    }
    return stamp + replaced
  }

  private replace(text: string): string {
    const { aliases } = this
    let result = withIdentitiesAliased(this.addresses.replaceIn(text), aliases)
    if (this.units) result = result.replace(this.units, (unit) => aliasedPath(unit, aliases))
    return withPathsAliased(result, aliases).replace(WORD, (word, at: number, all: string) =>
      this.word(word, all[at - 1] === '"' && all[at + word.length] === '"', all[at - 1] === '.'),
    )
  }

  /** A name on its own. A short, plain one is more likely an ordinary word, unless it is quoted. */
  private word(word: string, isQuoted: boolean, followsDot: boolean): string {
    const kind = this.addresses.kinds.get(word)
    if (kind === undefined || this.addresses.types.has(word) || isTerraformWord(word) || /^\d+$/.test(word))
      return word
    const isDistinct = isQuoted || /[\d_-]/.test(word) || (word.length >= 5 && !followsDot)
    return isDistinct ? this.aliases.of(kind, word) : word
  }
}
