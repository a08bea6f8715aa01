import type { LogReader } from '../../store/log-reader'

/** The name of every vertex that was walked, or that stands in a graph that was not. */
export function vertexNames(reader: LogReader): Set<string> {
  const walked = reader.database.rows<{ name: string }>('SELECT DISTINCT name FROM vertices')
  const names = new Set(walked.map(({ name }) => name))
  for (const { builds } of reader.log().runs) {
    for (const { id, state } of builds) {
      if (state !== 'failed' && state !== 'unwalked') continue
      for (const { name } of reader.graph({ buildId: id, step: null })?.nodes ?? []) names.add(name)
    }
  }
  return names
}
