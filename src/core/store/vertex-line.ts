import type { LineNumber, Vertex } from '../model'

/** The line that stands for a vertex in a table or a report. */
export function vertexLine(vertex: Vertex): LineNumber | null {
  const { readyLine, startLine, endLine, completeLine, lines, wait } = vertex
  return readyLine ?? startLine ?? endLine ?? completeLine ?? lines[0] ?? wait?.firstLine ?? null
}
