import type { Diagnostic, Moment, VertexId } from '../../model'
import type { LogRecord } from '../../records/record'
import { addTo, removeFrom } from '../collections'
import { dottedModulePath } from '../messages/addresses'
import { coreError } from '../messages/diagnostic-text'
import type { EvalLine } from '../messages/eval-lines'
import { elapsedBetween } from '../moments'
import { type Script, scriptOf } from './eval-scripts'
import type { Slots } from './slots'
import type { Visit } from './visit'

/** An error, a warning or an early exit, which its line ties to no vertex. */
export interface EvalEnding {
  kind: NonNullable<EvalLine['ending']>['kind']
  step: string
  modulePath: string | null
  diagnostic: Diagnostic
  /** The vertices that left their trees next, in order. It is one of theirs. */
  suspects: VertexId[]
}

interface Tree {
  modulePaths: string[]
  script: Script | null
  enteredLine: number
}

const MOST_SUSPECTS = 12
/** A tree is left at once after its error. The rest allows for a clock of whole seconds. */
const LONGEST_EXIT_MS = 2000
/** Ranks a vertex with no script behind those for which a step is among the next few. */
const UNSCRIPTED_DISTANCE = 5

/** To 0.13: shares out the steps of eval trees, whose lines name no vertex, by module and expected order. */
export class EvalTrees {
  readonly endings: EvalEnding[] = []
  private unsettled: EvalEnding[] = []
  private readonly byName = new Map<string, Visit[]>()
  private readonly trees = new Map<Visit, Tree>()
  /** A goroutine tends to log several lines in a row. */
  private lastActive: Visit | null = null

  constructor(private readonly slots: Slots) {}

  enter(visit: Visit, name: string, operation: string, at: Moment): void {
    const own = dottedModulePath(visit.parsed)
    // A module's variables are evaluated in the module that calls it.
    const caller = own.slice(0, Math.max(own.lastIndexOf('.'), 0))
    const modulePaths = visit.parsed.kind === 'variable' ? [own, caller] : [own]
    this.trees.set(visit, { modulePaths, script: scriptOf(visit, operation), enteredLine: at.line })
    addTo(this.byName, visit.vertex.name.slice(-name.length), visit)
    this.lastActive = visit
  }

  exit(name: string, at: Moment): Visit | undefined {
    const visits = this.byName.get(name)
    const visit = visits?.find(({ slot }) => slot === 'held') ?? visits?.[0]
    if (!visit) return undefined
    if (this.unsettled.length > 0) this.suspect(visit, at)
    removeFrom(this.byName, name, visit)
    this.trees.delete(visit)
    return visit
  }

  /** A work line shows which vertex is at work, and that the step which logs it was that vertex's. */
  confirm(visit: Visit, message: string, detail: string | null): void {
    this.lastActive = visit
    const step = visit.vertex.steps.at(-1)
    const logger = message.startsWith('Eval') ? message.slice(0, message.indexOf(':')) : 'EvalApply'
    if (step?.name !== logger) return
    step.certain = true
    step.detail ??= detail
  }

  read(line: EvalLine, record: LogRecord): void {
    const { ending, step, modulePath } = line
    if (!ending) return this.addStep(line, record)
    const diagnostic = coreError(record, ending.text)
    const found: EvalEnding = { kind: ending.kind, step, modulePath, diagnostic, suspects: [] }
    this.endings.push(found)
    this.unsettled.push(found)
  }

  private suspect(visit: Visit, at: Moment): void {
    this.unsettled = this.unsettled.filter(
      ({ suspects, diagnostic }) =>
        suspects.length < MOST_SUSPECTS && (elapsedBetween(diagnostic.atMs, at.atMs) ?? 0) <= LONGEST_EXIT_MS,
    )
    const tree = this.trees.get(visit)
    for (const { suspects, diagnostic, modulePath, step } of this.unsettled) {
      if (!tree || tree.enteredLine > diagnostic.line || !isIn(tree, modulePath)) continue
      if (tree.script?.includes(step) ?? true) suspects.push(visit.vertex.id)
      else if (visit.vertex.steps.some(({ name }) => name === step)) suspects.push(visit.vertex.id)
    }
    // Many errors at once each keep their own few suspects.
    if (this.unsettled.length > MOST_SUSPECTS * 10) this.unsettled.shift()
  }

  private addStep({ step, modulePath }: EvalLine, { atMs, line }: Moment): void {
    let best: { visit: Visit; distance: number; position: number } | null = null
    let inModule = 0
    let possible = 0
    for (const visit of this.slots.holders) {
      const tree = this.trees.get(visit)
      if (!tree || !isIn(tree, modulePath)) continue
      inModule++
      if (tree.script?.includes(step) ?? true) possible++
      const position = tree.script?.indexOf(step, visit.scriptPosition) ?? -1
      const ahead = position < 0 ? Infinity : position - visit.scriptPosition
      const distance = tree.script ? ahead : UNSCRIPTED_DISTANCE
      if (!best || distance < best.distance || (distance === best.distance && visit === this.lastActive))
        best = { visit, distance, position }
    }
    if (!best) return
    const { visit, position, distance } = best
    const surelyHolds = visit.proven || !visit.vertex.inferred
    const certain = surelyHolds && (inModule === 1 || (possible === 1 && distance < Infinity))
    visit.vertex.steps.push({ atMs, line, name: step, detail: null, certain, cutShortBy: null })
    if (position >= 0) visit.scriptPosition = position + 1
    this.lastActive = visit
  }
}

function isIn({ modulePaths }: Tree, modulePath: string | null): boolean {
  return modulePath === null || modulePaths.includes(modulePath)
}
