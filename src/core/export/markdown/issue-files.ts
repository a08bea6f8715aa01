import type { ExportRequest } from '../../model'
import { chosenVertices } from '../chosen-vertices'
import { redactedLines, requestedLines, type RedactedLine } from '../log-lines'
import type { Material } from '../material'
import { graphSvg } from '../svg/graph-svg'
import { timelineSvg } from '../svg/timeline-svg'
import { evidenceOf, excerptRanges, numbered } from './evidence'
import { issueReport } from './issue-report'

export function issueMarkdown(material: Material): string {
  const { subject, redactor, request } = material
  const timeline = subject.walk && material.timeline()
  const evidence = new Map<number, RedactedLine[]>()
  return issueReport({
    fileName: material.fileName,
    runCount: subject.log.runs.length,
    run: material.run,
    notices: redactor.data(subject.log.notices),
    walk: timeline?.walk ?? null,
    vertices: timeline ? chosenVertices(timeline) : [],
    evidence: (at) => {
      const finding = subject.run.findings[at]
      if (finding && !evidence.has(at)) evidence.set(at, evidenceOf(material, finding))
      return evidence.get(at) ?? []
    },
    treatment: treatmentOf(request),
  })
}

/** What goes into a folder beside the report. */
export async function issueAttachments(
  material: Material,
): Promise<{ name: string; content: Iterable<string> }[]> {
  const { subject, request } = material
  const graph = material.graph()
  const ranges =
    request.focus === null && request.range === null ? excerptRanges(material) : requestedLines(material)
  const excerpt = function* (): Generator<string> {
    for (const line of numbered(redactedLines(material, ranges))) yield `${line}\n`
  }
  return [
    ...(subject.walk ? [{ name: 'timeline.svg', content: [timelineSvg(material.timeline())] }] : []),
    ...(graph ? [{ name: 'graph.svg', content: [await graphSvg(graph)] }] : []),
    { name: 'log-excerpt.txt', content: excerpt() },
  ]
}

function treatmentOf({ redact, anonymize }: ExportRequest): string {
  const secrets = redact
    ? 'Secrets, HTTP bodies and dumped data are replaced with `REDACTED` marks.'
    : 'Not redacted.'
  return anonymize ? `${secrets} Names that start with \`anon_\` are aliases.` : secrets
}
