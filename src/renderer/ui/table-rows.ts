export type SortValue = string | number | null
export type RowKey = string | number

export interface Sort {
  columnId: string
  descending: boolean
}

/** A row as the table lists it. */
export interface ListedRow<Row> {
  row: Row
  key: RowKey
  nested: boolean
  /** Undefined for a row that holds no others. */
  expanded?: boolean
}

const collator = new Intl.Collator('en', { numeric: true })

function compare(a: string | number, b: string | number): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b))
}

/** Stable. What is not known sorts last in both directions, and `web[2]` comes before `web[10]`. */
export function sortRows<Row>(
  rows: readonly Row[],
  valueOf: (row: Row) => SortValue,
  descending: boolean,
): Row[] {
  const direction = descending ? -1 : 1
  return rows
    .map((row) => ({ row, value: valueOf(row) }))
    .sort(({ value: a }, { value: b }) =>
      a === null || b === null ? Number(a === null) - Number(b === null) : direction * compare(a, b),
    )
    .map(({ row }) => row)
}

interface Listing<Row> {
  rowKey: (row: Row) => RowKey
  childrenOf?: (row: Row) => readonly Row[] | null
  order: (rows: readonly Row[]) => readonly Row[]
  expandedKeys: ReadonlySet<RowKey>
}

export function listRows<Row>(rows: readonly Row[], listing: Listing<Row>): ListedRow<Row>[] {
  const { rowKey, childrenOf, order, expandedKeys } = listing
  const listed: ListedRow<Row>[] = []
  for (const row of order(rows)) {
    const key = rowKey(row)
    const children = childrenOf?.(row)
    const expanded = children ? expandedKeys.has(key) : undefined
    listed.push({ row, key, nested: false, expanded })
    if (!children || !expanded) continue
    for (const child of order(children)) listed.push({ row: child, key: rowKey(child), nested: true })
  }
  return listed
}
