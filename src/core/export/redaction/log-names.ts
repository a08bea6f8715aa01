import type { LogReader } from '../../store/log-reader'

/** The name of every vertex that was walked, or that stands in a graph that was not. */
export function vertexNames(reader: LogReader): Set<string> {
  const names = new Set<string>()
  for (const { walks, builds } of reader.log().runs) {
    for (const { id } of walks) for (const { name } of reader.walk({ walkId: id }).vertices) names.add(name)
    for (const { id, state } of builds) {
      if (state !== 'failed' && state !== 'unwalked') continue
      for (const { name } of reader.graph({ buildId: id, step: null })?.nodes ?? []) names.add(name)
    }
  }
  return names
}
