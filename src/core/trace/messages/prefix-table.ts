import { addTo } from '../collections'

/** Finds the row whose prefix starts a message. Its first characters rule out nearly all rows at once. */
export class PrefixTable<Row extends { prefix: string }> {
  private readonly groups = new Map<number, Row[]>()

  /** A prefix has at least three characters. Where several fit, the first row wins. */
  constructor(rows: readonly Row[]) {
    for (const row of rows) addTo(this.groups, openingOf(row.prefix), row)
  }

  find(message: string): Row | undefined {
    const group = this.groups.get(openingOf(message))
    if (group) for (const row of group) if (message.startsWith(row.prefix)) return row
    return undefined
  }
}

function openingOf(text: string): number {
  return ((text.charCodeAt(0) << 14) ^ (text.charCodeAt(1) << 7) ^ text.charCodeAt(2)) & 0xfffffff
}
