import type { LineNumber, Moment } from '../../model'
import { dottedModulePath } from '../messages/addresses'
import type { Script } from './eval-scripts'
import type { Visit } from './visit'

/** Ranks a vertex with no script behind those for which a step is among the next few. */
const UNSCRIPTED_DISTANCE = 5

/** How far one vertex has come in its eval tree. */
export class EvalTree {
  private readonly modulePaths: string[]
  /** For each of the vertex's steps, how much of the script is done after it. */
  private readonly positions: number[] = []

  constructor(
    readonly visit: Visit,
    private readonly script: Script | null,
    readonly enteredLine: LineNumber,
  ) {
    const own = dottedModulePath(visit.parsed)
    // A module's variables are evaluated in the module that calls it.
    const caller = own.slice(0, Math.max(own.lastIndexOf('.'), 0))
    this.modulePaths = visit.parsed.kind === 'variable' ? [own, caller] : [own]
  }

  private get position(): number {
    return this.positions.at(-1) ?? 0
  }

  isIn(modulePath: string | null): boolean {
    return modulePath === null || this.modulePaths.includes(modulePath)
  }

  mayTake(step: string): boolean {
    return this.script?.includes(step) ?? true
  }

  /** How many steps it would leave out to take this one next. */
  distanceTo(step: string): number {
    if (!this.script) return UNSCRIPTED_DISTANCE
    const index = this.script.indexOf(step, this.position)
    return index < 0 ? Infinity : index - this.position
  }

  add(name: string, { atMs, line }: Moment, certain: boolean): void {
    this.visit.vertex.steps.push({ atMs, line, name, detail: null, certain, cutShortBy: null })
    this.positions.push(Math.max(this.position, (this.script?.indexOf(name, this.position) ?? 0) + 1))
  }

  /**
   * The vertex has shown that it came as far as `step`, or with null to its end. If its last steps
   * were given to another of its kind, it takes them back.
   */
  catchUp(others: EvalTree[], step: string | null): void {
    const { script } = this
    if (!script) return
    const goal = step === null ? script.length : script.indexOf(step, this.position) + 1
    const { steps } = this.visit.vertex
    const after = steps.at(-1)?.line ?? this.enteredLine
    let donor: { tree: EvalTree; from: number } | undefined
    for (const tree of others) {
      if (
        tree.script !== script ||
        tree.position <= this.position ||
        tree.modulePaths[0] !== this.modulePaths[0]
      )
        continue
      if (step === null ? tree.position < (donor?.tree.position ?? 0) : tree.position !== goal) continue
      const theirs = tree.visit.vertex.steps
      const from = theirs.findLastIndex(
        ({ certain, line }, index) =>
          certain || line < after || (tree.positions[index] ?? 0) <= this.position,
      )
      if (from + 1 < theirs.length) donor = { tree, from: from + 1 }
    }
    if (!donor) return
    steps.push(...donor.tree.visit.vertex.steps.splice(donor.from))
    this.positions.push(...donor.tree.positions.splice(donor.from))
  }
}
