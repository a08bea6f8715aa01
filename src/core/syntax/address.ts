import { detach } from './detach'
import { closingQuote } from './quoting'

export type NameKind =
  'resource' | 'module' | 'provider' | 'provisioner' | 'variable' | 'local' | 'output' | 'check' | 'other'

export type ResourceMode = 'managed' | 'data' | 'ephemeral' | 'list' | 'action'

export interface NameStep {
  name: string
  /** As written between the brackets: `0`, or `"a"` with its quotes. */
  key: string | null
}

/** A vertex name or an address, taken apart. Examples are for `module.a["x"].data.t.n[0] (destroy)`. */
export interface VertexName {
  kind: NameKind
  /** The name without its suffix: `module.a["x"].data.t.n[0]`. */
  address: string
  /** `module.a["x"]`, or "" in the root module. A module's own vertex has itself as the last step. */
  modulePath: string
  modules: readonly NameStep[]
  /** Set for resources alone. */
  mode: ResourceMode | null
  /** A resource's type (`t`), or a provider's short name ("aws"). */
  type: string | null
  /** `n`. A provider's alias. Null for a module, and where the name has no such part. */
  name: string | null
  /** `0`, as in `NameStep`. */
  key: string | null
  /** Without its parentheses: "destroy". An action's can be "triggered by t.n (plan)". */
  suffix: string | null
}

const KIND_BY_KEYWORD: ReadonlyMap<string, NameKind> = new Map([
  ['provisioner', 'provisioner'],
  ['var', 'variable'],
  ['local', 'local'],
  ['output', 'output'],
  ['check', 'check'],
  ['meta', 'other'],
])

const MODE_KEYWORDS: readonly ResourceMode[] = ['data', 'ephemeral', 'list', 'action']
export const TRIGGERED_BY = 'triggered by '

/** An address as Terraform prints it. Limit the text that it is tried on. */
export const ADDRESS = String.raw`[A-Za-z_][\w-]*(?:\.[\w-]+|\[(?:\d+|"(?:[^"\\]|\\.)*")\])+`

/** `["a"]` after a name, as a dump has it or Go-quoted once more. Only one of the two groups matches. */
export const STRING_KEY = String.raw`\[(?:"((?:[^"\\\n]|\\.){0,2000})"|\\"((?:[^"\\\n]|\\\\(?:\\.|[^\\\n])){0,2000})\\")\]`

const STEP_NAME = /[^.[ (]*/y
/** Up to 0.7 an instance is `aws_eip.a #0`. */
const OLD_INDEX = / #(\d+)/y

/** Never fails: a name that is not an address has the kind `other`. */
export function parseVertexName(text: string): VertexName {
  const { modulePath, modules } = moduleOf(text)
  const from = modulePath === '' ? 0 : text[modulePath.length] === '.' ? modulePath.length + 1 : text.length
  const { steps, ends } = readSteps(text, from)
  const end = ends.at(-1) ?? modulePath.length
  const rest = text.slice(end).trimStart()
  const hasSuffix = rest.startsWith('(') && rest.endsWith(')')
  const trigger = rest.startsWith(TRIGGERED_BY) && steps.at(0)?.name === 'action' ? rest : null
  const understood = rest === '' || hasSuffix || trigger !== null
  const parsed: VertexName = {
    kind: 'other',
    address: understood && end > 0 ? text.slice(0, end) : text,
    modulePath,
    modules,
    mode: null,
    type: null,
    name: null,
    key: null,
    suffix: hasSuffix && end > 0 ? rest.slice(1, -1) : trigger,
  }
  if (understood) describeSubject(parsed, steps)
  return parsed
}

type ModulePart = Pick<VertexName, 'modulePath' | 'modules'>

const ROOT_MODULE: ModulePart = { modulePath: '', modules: [] }
/** Names mostly come module by module, and then share this part. */
let lastModule = ROOT_MODULE

function moduleOf(text: string): ModulePart {
  if (!text.startsWith('module.')) return ROOT_MODULE
  const { length } = lastModule.modulePath
  const isSame = length > 0 && text[length] === '.' && text.slice(0, length) === lastModule.modulePath
  if (isSame && !text.startsWith('module', length + 1)) return lastModule
  const kept = detach(text)
  const { steps, ends } = readSteps(kept)
  const modules: NameStep[] = []
  while (steps[modules.length * 2]?.name === 'module' && modules.length * 2 + 1 < steps.length)
    modules.push(steps[modules.length * 2 + 1] as NameStep)
  return (lastModule = { modulePath: kept.slice(0, ends[modules.length * 2 - 1] ?? 0), modules })
}

/** The address as the configuration has it, with no instance keys and no suffix: `module.a.data.t.n`. */
export function configAddress(text: string): string {
  // Most names have no key, and this is asked of every vertex.
  if (!text.includes('[')) {
    const space = text.indexOf(' ')
    return space < 0 ? text : text.slice(0, space)
  }
  const { steps } = readSteps(text)
  return steps
    .map(({ name, key }) => (name === 'provider' && key !== null ? `${name}[${key}]` : name))
    .join('.')
}

/** "aws_ami", or "data.aws_ami". Null for what is no resource. */
export function resourceType(vertexName: string): string | null {
  const { mode, type } = parseVertexName(vertexName)
  return mode === null ? null : mode === 'managed' ? type : `${mode}.${type}`
}

/** The block that a vertex stands for. A module's start and its end stay apart: `module.a (close)`. */
export function referenceName(vertexName: string): string {
  const block = configAddress(vertexName)
  return vertexName.endsWith(' (close)') ? `${block} (close)` : block
}

/** Whether a vertex is that instance, or belongs to that block or module. A step with no key stands for all keys. */
export function isWithin(address: string): (vertexName: string) => boolean {
  const wanted = readSteps(address).steps
  const head = wanted[0]?.name ?? ''
  const isAddress = parseVertexName(address).kind !== 'other'
  return (vertexName) => {
    if (!isAddress || !vertexName.startsWith(head)) return false
    const { steps } = readSteps(vertexName)
    return wanted.every(
      ({ name, key }, at) => name === steps[at]?.name && (key === null || key === steps[at].key),
    )
  }
}

/** The module that holds it, with no instance keys: `module.a.module.b`. Empty for the root. */
export function moduleAddress(text: string): string {
  return configAddress(moduleOf(text).modulePath)
}

/** Cuts a name where it can be shortened, and loses nothing: `module.`, `a`, `["x"].`, `t.`, `n`, `[0]`, ` (destroy)`. */
export function namePieces(text: string): string[] {
  const { steps, ends } = readSteps(text)
  let start = 0
  const pieces = steps.flatMap(({ name, key }, at) => {
    const end = ends[at] ?? 0
    const step = text.slice(start, (start = text[end] === '.' ? end + 1 : end))
    return key === null ? [step] : [name, step.slice(name.length)]
  })
  return start < text.length ? [...pieces, text.slice(start)] : pieces
}

/** "aws" for "aws_instance": the provider that a resource type belongs to unless it is told otherwise. */
export function impliedProvider(resourceType: string): string {
  const underscore = resourceType.indexOf('_')
  return underscore < 0 ? resourceType : resourceType.slice(0, underscore)
}

function describeSubject(parsed: VertexName, steps: NameStep[]): void {
  const head = steps.at(0)
  const second = steps.at(1)
  const third = steps.at(2)
  if (!head) {
    if (parsed.modules.length > 0) parsed.kind = 'module'
    return
  }
  if (head.name === 'provider') {
    parsed.kind = 'provider'
    parsed.type = head.key === null ? (second?.name ?? null) : shortProviderName(head.key)
    parsed.name = (head.key === null ? third : second)?.name ?? null
    return
  }
  if (!second) return
  const last = third ?? second
  parsed.name = last.name
  parsed.key = last.key
  const keywordKind = KIND_BY_KEYWORD.get(head.name)
  if (keywordKind) {
    parsed.kind = keywordKind
    return
  }
  const mode = (third && MODE_KEYWORDS.find((keyword) => keyword === head.name)) ?? 'managed'
  if (steps.length !== (mode === 'managed' ? 2 : 3)) return
  parsed.kind = 'resource'
  parsed.mode = mode
  parsed.type = (mode === 'managed' ? head : second).name
}

function shortProviderName(quotedSource: string): string {
  return quotedSource.slice(Math.max(quotedSource.lastIndexOf('/'), 0) + 1, -1)
}

/** Reads `name[key].name[key]…` for as long as the text has that form. `ends` holds where each step stops. */
function readSteps(text: string, from = 0): { steps: NameStep[]; ends: number[] } {
  const steps: NameStep[] = []
  const ends: number[] = []
  for (let at = from; at < text.length; at++) {
    STEP_NAME.lastIndex = at
    STEP_NAME.test(text)
    const nameEnd = STEP_NAME.lastIndex
    if (nameEnd === at) break
    const step: NameStep = { name: text.slice(at, nameEnd), key: null }
    at = nameEnd === text.length ? nameEnd : readKey(text, nameEnd, step)
    steps.push(step)
    ends.push(at)
    if (at === text.length || text[at] !== '.') break
  }
  return { steps, ends }
}

function readKey(text: string, at: number, step: NameStep): number {
  if (text[at] === '[') {
    const close = text.indexOf(']', text[at + 1] === '"' ? closingQuote(text, at + 1) : at)
    if (close < 0) return at
    step.key = text.slice(at + 1, close)
    return close + 1
  }
  if (text[at] !== ' ' || text[at + 1] !== '#') return at
  OLD_INDEX.lastIndex = at
  step.key = OLD_INDEX.exec(text)?.[1] ?? null
  return step.key === null ? at : OLD_INDEX.lastIndex
}

/** Whether a vertex stands in a module, or in one that it calls. The root module's path is empty, and takes in no other. */
export function isInModule(name: string, path: string): boolean {
  if (path === '') return !name.startsWith('module.')
  return name.startsWith(path) && /^(?:$|[. [])/.test(name.slice(path.length))
}
