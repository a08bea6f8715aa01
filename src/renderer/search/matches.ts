import { bisectLeft } from 'd3'
import { wordMatcher, type LineNumber, type SearchRequest, type VertexOutline } from '../../core/model'

/** Throws a SyntaxError for a malformed regular expression. */
export function patternOf({ text, regex, matchCase }: SearchRequest): RegExp {
  return new RegExp(regex ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), matchCase ? 'g' : 'gi')
}

/** The first match in each of `slices` equal parts of the log, so that a lone match is never sampled away. */
export function spreadMatches(lines: readonly LineNumber[], lineCount: number, slices: number): LineNumber[] {
  const step = Math.max(1, Math.ceil(lineCount / slices))
  const spread: LineNumber[] = []
  for (let line = lines[0]; line !== undefined;) {
    spread.push(line)
    line = lines[bisectLeft(lines, (Math.floor(line / step) + 1) * step)]
  }
  return spread
}

/** Resources first, and among them the slowest. */
export function findVertices<Vertex extends VertexOutline>(
  vertices: readonly Vertex[],
  text: string,
): Vertex[] {
  const matches = wordMatcher(text)
  const rank = ({ role }: Vertex): number => (role === 'instance' ? 0 : 1)
  return vertices
    .filter(({ name }) => matches(name))
    .sort((a, b) => rank(a) - rank(b) || (b.durationMs ?? 0) - (a.durationMs ?? 0))
}
