import type { Crash, Finding, Run, Vertex, Walk } from '../../../model'
import { inFlightAt, walkAt } from '../in-flight'
import { finding, type Rule, type RuleContext } from '../rule'
import { foldOf, idsOf, listOf, namesOf, sentences, shortened, toolName } from '../words'
import { headlineOf } from './error-text'
import { failuresOf, followsCrash, realCrashes } from './failures'
import { firstOwnFrame, firstProgramFrame, frameInWords, isNamedInStack } from './stack'

const PLUGIN_BINARY = /^terraform-(provider|provisioner)-(.+?)(?:_v(\d[\w.-]*?))?(?:_x\d+)?(?:\.exe)?$/

export const crash: Rule = (context) => realCrashes(context.run).map((each) => describe(each, context))

function describe(crash: Crash, { run, walks }: RuleContext): Finding {
  const walk = walkAt(walks, crash.firstLine)
  const bystanders = (walk ? failuresOf(walk) : []).filter(({ error }) => followsCrash(error, run))
  const inFlight = [
    ...new Set([...(walk ? workingAt(crash, walk, run) : []), ...bystanders.map(({ vertex }) => vertex)]),
  ]
  const afterInterrupt = (run.incidents.interrupt?.line ?? Infinity) < crash.firstLine
  const named = namedBy(crash, inFlight, walk)
  const suspects = named.length > 0 || afterInterrupt ? named : inFlight
  const culprit = culpritOf(crash, run)
  const errors = bystanders.map(({ vertex, error }) =>
    error ? `${vertex.name}: ${headlineOf(error)}` : vertex.name,
  )
  return finding({
    kind: 'crash',
    severity: 'error',
    title: `${culprit} crashed${afterInterrupt ? ' after the interrupt' : ''}`,
    detail: [
      crash.message === ''
        ? 'The log holds the stack, but not the message.'
        : `${crash.kind === 'panic' ? 'panic: ' : ''}${crash.message}`,
      sentences(
        whereInWords(crash),
        afterInterrupt
          ? 'The run was already stopping, so the crash is not what held it up.'
          : blameInWords(named, inFlight),
      ),
    ]
      .join('\n')
      .trim(),
    advice: adviceFor(crash, run),
    vertices: namesOf(suspects),
    lines: [crash.firstLine, ...bystanders.map(({ line }) => line)],
    folded: [
      foldOf('Stack', crash.frames.map(frameInWords)),
      foldOf('Failed because the plugin was gone', errors),
    ],
    evidence: {
      label: 'Show the crash',
      view: walk ? 'timeline' : 'overview',
      walkId: walk?.id ?? null,
      vertexIds: idsOf(suspects.length > 0 ? suspects : inFlight),
    },
  })
}

function workingAt(crash: Crash, walk: Walk, run: Run): Vertex[] {
  const open = inFlightAt(walk, run, { atMs: crash.startMs, line: crash.firstLine })
  const plugin = PLUGIN_BINARY.exec(crash.plugin ?? '')
  if (plugin?.[1] !== 'provider') return open
  return open.filter(
    ({ role, provider }) => role !== 'value' && (provider === null || provider === plugin[2]),
  )
}

/** A vertex that panics in core can log its completion as it unwinds, so the message may name a finished one. */
function namedBy(crash: Crash, inFlight: Vertex[], walk: Walk | undefined): Vertex[] {
  const words = new Set(crash.message.split(' ').map((word) => word.replace(/[:,.]$/, '')))
  const inMessage = walk?.vertices.filter(({ address }) => address !== null && words.has(address)) ?? []
  return inMessage.length > 0 ? inMessage : inFlight.filter((vertex) => isNamedInStack(vertex, crash))
}

function culpritOf({ plugin }: Crash, run: Run): string {
  if (plugin === null) return sentences(toolName(run), run.version, 'itself')
  const [, kind, name, version] = PLUGIN_BINARY.exec(plugin) ?? []
  if (!name) return plugin === '' || plugin.startsWith('terraform') ? 'A plugin' : `The plugin ${plugin}`
  return sentences(
    `The ${name} ${kind}`,
    version ?? run.providers.find((each) => each.name === name)?.version,
  )
}

function whereInWords(crash: Crash): string | null {
  const first = firstOwnFrame(crash)
  if (!first) return null
  const own = firstProgramFrame(crash)
  const caller = own && own !== first ? `, called from ${frameInWords(own)}` : ''
  return `It happened in ${shortened(frameInWords(first), 200)}${caller}.`
}

function blameInWords(named: Vertex[], inFlight: Vertex[]): string | null {
  if (named.length > 0) return `The crash points to ${listOf(namesOf(named))}.`
  const names = namesOf(inFlight)
  if (names.length === 0) return null
  if (names.length === 1) return `${listOf(names)} was in flight.`
  return `${listOf(names)} were in flight, and the log does not say which of them, if any, set it off.`
}

function adviceFor({ plugin, message }: Crash, run: Run): string {
  if (/out of memory|cannot allocate memory/.test(message)) {
    return 'Give the machine more memory, or lower -parallelism.'
  }
  const owner = plugin === null ? toolName(run) : 'the plugin'
  return `A crash is a bug in ${owner}. Try its latest version, and if that crashes too, report it with the stack.`
}
