import type { Activity, Work } from '../../model'
import { equalShares } from '../spans'
import { factorOf, type Scaling } from './changes'
import type { Demands } from './play'

/** The log does not give the number of cores, so these get no more done at once than they did. */
export const isComputing = (activity: Activity): boolean =>
  activity === 'core' || activity === 'provider-start'

/** Snapshots are written one at a time, and a vertex's stretch includes its wait for the others'. */
const isWriting = (activity: Activity): boolean => activity === 'state-write'

/** Adds up the work of a walk's vertices, with some of it scaled. */
export class WalkDemands {
  readonly measured: Demands
  private readonly computing: Work[] = []
  private readonly writing: Work[] = []
  private readonly waiting: Work[] = []
  /** By stretch: its part of the processor's or the state's time. */
  private readonly processorMs: Float64Array
  private readonly writeMs: Float64Array

  constructor(
    work: readonly Work[],
    private readonly vertexCount: number,
  ) {
    const { computing, writing, waiting } = this
    for (const each of work)
      (isComputing(each.activity) ? computing : isWriting(each.activity) ? writing : waiting).push(each)
    this.processorMs = equalShares(computing)
    this.writeMs = equalShares(writing)
    this.measured = {
      computeMs: this.byVertex(computing),
      processorMs: this.byVertex(computing, this.processorMs),
      waitMs: this.byVertex(waiting),
      writeMs: this.byVertex(writing, this.writeMs),
    }
  }

  /** Gives `measured` itself where nothing is picked. */
  scaled(scale: readonly Scaling[]): Demands {
    const { computing, waiting, writing, measured } = this
    const [ofComputing, ofWaiting, ofWriting] = [computing, waiting, writing].map((work) =>
      factorsOf(work, scale),
    )
    if (!ofComputing && !ofWaiting && !ofWriting) return measured
    return {
      ...measured,
      ...(ofComputing && {
        computeMs: this.byVertex(computing, null, ofComputing),
        processorMs: this.byVertex(computing, this.processorMs, ofComputing),
      }),
      ...(ofWaiting && { waitMs: this.byVertex(waiting, null, ofWaiting) }),
      ...(ofWriting && { writeMs: this.byVertex(writing, this.writeMs, ofWriting) }),
    }
  }

  /** Without `shares`, a stretch counts with its whole length. */
  private byVertex(work: Work[], shares?: Float64Array | null, factors?: number[]): Float64Array {
    const totals = new Float64Array(this.vertexCount)
    for (let at = 0; at < work.length; at++) {
      const each = work[at] as Work
      const id = each.vertex?.vertexId ?? 0
      const ms = shares ? (shares[at] as number) : each.endMs - each.startMs
      totals[id] = (totals[id] as number) + ms * (factors?.[at] ?? 1)
    }
    return totals
  }
}

/** Null where none of the work is picked. */
function factorsOf(work: Work[], scale: readonly Scaling[]): number[] | null {
  const factors = scale.length === 0 ? [] : work.map((each) => factorOf(each, scale))
  return factors.some((factor) => factor !== 1) ? factors : null
}
