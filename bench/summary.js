import { availableParallelism, cpus, totalmem } from 'node:os'

/**
 * A Markdown table, and what it was measured on.
 * @param {(import('./rows.js').Row & import('./rows.js').Verdict)[]} rows
 * @param {{ rounds: number, runtime: string, peers: string[] }} facts
 */
export function summary(rows, { rounds, runtime, peers }) {
  const cells = rows.map(({ measure, medians, result, target, holds }) => [
    measure,
    medians,
    result,
    target,
    holds === null ? 'not measured' : holds ? 'yes' : '**no**',
  ])
  const table = [['Measure', 'Medians', 'Result', 'Target', 'Holds'], Array(5).fill('---'), ...cells]
  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`
  return [
    ...table.map((row) => `| ${row.join(' | ')} |`),
    '',
    `- Hardware: ${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${process.platform} ${process.arch}`,
    `- Runtime: ${runtime}`,
    `- Peers: ${peers.join('; ')}`,
    `- Rounds: ${rounds}`,
  ].join('\n')
}
