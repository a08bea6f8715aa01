import type { Moment, Vertex, Wait } from '../../model'
import type { Repeats } from '../../read/records/record'

/** What each numbered waiting line of a walk said, so that it is parsed once. It comes again every five seconds. */
export class RepeatedWaits {
  private messages: Repeats['messages'] = []
  private byNumber: ({ vertex: Vertex; wait: Wait } | null)[] = []

  /** The first of these lines told of the vertex's wait. */
  remember({ numbers: [number = 0], messages }: Repeats, vertex: Vertex, wait: Wait): void {
    if (messages !== this.messages) this.byNumber = []
    this.messages = messages
    // A gap would turn the list into a hash table.
    while (this.byNumber.length < number) this.byNumber.push(null)
    this.byNumber[number] = { vertex, wait }
  }

  /** Reads the lines from the one at `from`, and gives the place of the first that has to be parsed. */
  read({ numbers, messages }: Repeats, from: number, { atMs, line }: Moment): number {
    if (messages !== this.messages) return from
    for (let at = from; at < numbers.length; at++) {
      const known = this.byNumber[numbers[at] as number]
      if (!known || known.vertex.wait !== known.wait) return at
      prolong(known.wait, atMs, line + at)
    }
    return numbers.length
  }
}

export function prolong(wait: Wait, atMs: Moment['atMs'], line: Moment['line']): void {
  wait.endMs = atMs
  wait.lastLine = line
  wait.count++
}
