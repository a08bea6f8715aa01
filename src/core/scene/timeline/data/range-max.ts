/** Finds the largest value of any slice in logarithmic time, so that a frame never reads a whole column. */
export class RangeMax {
  /** A binary tree in an array: each node holds the index of the largest value beneath it. */
  private readonly tree: Int32Array

  constructor(private readonly values: ArrayLike<number>) {
    const count = values.length
    this.tree = new Int32Array(2 * count)
    for (let index = 0; index < count; index++) this.tree[count + index] = index
    for (let node = count - 1; node > 0; node--) {
      this.tree[node] = this.larger(this.tree[2 * node] ?? -1, 2 * node + 1)
    }
  }

  /** `end` is excluded. -1 for an empty slice. */
  indexIn(first: number, end: number): number {
    const count = this.values.length
    let best = -1
    for (let low = first + count, high = end + count; low < high; low >>= 1, high >>= 1) {
      if (low & 1) best = this.larger(best, low++)
      if (high & 1) best = this.larger(best, --high)
    }
    return best
  }

  /** -Infinity for an empty slice. */
  valueIn(first: number, end: number): number {
    return this.valueAt(this.indexIn(first, end))
  }

  valueAt(index: number): number {
    return index < 0 ? -Infinity : (this.values[index] ?? -Infinity)
  }

  private larger(index: number, node: number): number {
    const rival = this.tree[node] ?? -1
    return this.valueAt(rival) > this.valueAt(index) ? rival : index
  }
}
