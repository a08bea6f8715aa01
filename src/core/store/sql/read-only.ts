import { InputError } from '../../model'

const READING_VERBS = ['select', 'with', 'values']
const DESCRIBING_PRAGMAS = ['table_info', 'table_xinfo', 'table_list', 'function_list']
const WRITING_VERBS =
  'alter analyze attach begin commit create delete detach drop end insert reindex release replace rollback savepoint update vacuum'.split(
    ' ',
  )
/** "explain query plan pragma table_info" is the longest opening that matters. */
const OPENING_WORDS = 5

export const READ_ONLY = 'SQL here is read-only'

/**
 * Refuses all but a query. This comes before SQLite sees the text, because some pragmas act as they are
 * compiled. A write behind WITH passes here, and is refused once compiled.
 */
export function refuseUnlessQuery(sql: string): void {
  const words = openingWords(sql)
  if (words[0] === 'explain') words.splice(0, words[1] === 'query' ? 3 : 1)
  const [verb, subject = ''] = words
  if (verb === undefined) throw new InputError('There is no query to run.')
  if (READING_VERBS.includes(verb)) return
  if (verb === 'pragma') {
    if (DESCRIBING_PRAGMAS.includes(subject)) return
    throw new InputError(`${READ_ONLY}: the only pragmas allowed are ${DESCRIBING_PRAGMAS.join(', ')}.`)
  }
  if (WRITING_VERBS.includes(verb)) throw new InputError(`${READ_ONLY}: ${verb.toUpperCase()} is refused.`)
  throw new InputError(`A query starts with SELECT, WITH or VALUES, not "${verb.slice(0, 40)}".`)
}

function openingWords(sql: string): string[] {
  const words: string[] = []
  const tokens = /--|\/\*|[\w.]+|[^\s;]/g
  for (let token = tokens.exec(sql); token && words.length < OPENING_WORDS; token = tokens.exec(sql)) {
    const closer = { '--': '\n', '/*': '*/' }[token[0]]
    if (typeof closer !== 'string') words.push(token[0].toLowerCase())
    else if (sql.includes(closer, tokens.lastIndex))
      tokens.lastIndex = sql.indexOf(closer, tokens.lastIndex) + closer.length
    else break
  }
  return words
}
