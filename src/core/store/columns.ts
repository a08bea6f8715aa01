// Values of one shape, turned sideways: each key is written once, and like values compress together.
export type Column =
  | { values: readonly unknown[] }
  /** A few values that recur, and for each item the place of its own. With one value there are no `picks`. */
  | { choices: unknown[]; picks: number[] | null; count: number }
  /** Whole numbers, each as its difference from the one before. Times are long, and their differences short. */
  | { steps: (number | null)[] }
  | { lengths: number[]; members: Column }
  /** The places of the items that are not null. */
  | { places: Column; present: Column; count: number }
  | { fields: [key: string, column: Column][]; count: number }

type Fields = Record<string, unknown>

const MOST_CHOICES = 100

/** Any values that JSON can hold. What has no one shape stays as it is. */
export function toColumn(values: readonly unknown[]): Column {
  const first = values.find((value) => value !== null) ?? null
  if (typeof first === 'number') return stepsOf(values) ?? { values }
  if (typeof first !== 'object' || first === null) return choicesOf(values) ?? { values }
  if (values.includes(null)) return withoutNulls(values)
  return (Array.isArray(first) ? listsOf(values) : fieldsOf(values, Object.keys(first))) ?? { values }
}

export function fromColumn(column: Column): readonly unknown[] {
  if ('values' in column) return column.values
  if ('choices' in column)
    return column.picks?.map((pick) => column.choices[pick]) ?? filled(column.count, column.choices[0])
  let at = 0
  if ('steps' in column) return column.steps.map((step) => (step === null ? null : (at += step)))
  if ('lengths' in column) {
    const members = fromColumn(column.members)
    return column.lengths.map((length) => members.slice(at, (at += length)))
  }
  if ('places' in column) {
    const items = filled(column.count, null)
    const places = fromColumn(column.places) as number[]
    for (const item of fromColumn(column.present)) items[places[at++] as number] = item
    return items
  }
  // Copies of one template share a shape, which keeps them small and quick.
  const template = Object.fromEntries<unknown>(column.fields.map(([key]) => [key, null]))
  const items = Array.from({ length: column.count }, () => ({ ...template }))
  for (const [key, field] of column.fields) {
    const values = fromColumn(field)
    for (at = 0; at < items.length; at++) (items[at] as Fields)[key] = values[at]
  }
  return items
}

const filled = (count: number, value: unknown): unknown[] => new Array<unknown>(count).fill(value)

// The lists below are of many kinds, over which V8 runs `for…of` several times as slowly as a count.

function choicesOf(values: readonly unknown[]): Column | null {
  const places = new Map<unknown, number>()
  const picks = new Array<number>(values.length)
  for (let at = 0, pick = 0; at < values.length; at++) {
    const value = values[at]
    if (at === 0 || value !== values[at - 1]) {
      pick = places.get(value) ?? places.size
      if (pick === MOST_CHOICES) return null
      if (pick === places.size) places.set(value, pick)
    }
    picks[at] = pick
  }
  return { choices: [...places.keys()], picks: places.size > 1 ? picks : null, count: values.length }
}

function stepsOf(values: readonly unknown[]): Column | null {
  const steps = new Array<number | null>(values.length)
  for (let at = 0, last = 0; at < values.length; at++) {
    const value = values[at]
    if (value === null) steps[at] = null
    else if (typeof value !== 'number' || Math.floor(value) !== value || Math.abs(value) >= 2 ** 52)
      return null
    else {
      steps[at] = value - last
      last = value
    }
  }
  return { steps }
}

function withoutNulls(values: readonly unknown[]): Column {
  const places: number[] = []
  const present = values.filter((value, at) => value !== null && places.push(at))
  return { places: toColumn(places), present: toColumn(present), count: values.length }
}

function listsOf(values: readonly unknown[]): Column | null {
  if (!values.every(Array.isArray)) return null
  const lists = values as readonly unknown[][]
  return { lengths: lists.map(({ length }) => length), members: toColumn(membersOf(lists)) }
}

/** As `flat`, which is far slower. */
function membersOf(lists: readonly unknown[][]): unknown[] {
  const members = new Array<unknown>(lists.reduce((count, { length }) => count + length, 0))
  let count = 0
  lists.forEach((list) => {
    for (let at = 0; at < list.length; at++) members[count++] = list[at]
  })
  return members
}

function fieldsOf(values: readonly unknown[], keys: string[]): Column | null {
  const columns = keys.map(() => filled(values.length, null))
  if (!values.every((value, at) => spread(value, keys, columns, at))) return null
  return { fields: keys.map((key, at) => [key, toColumn(columns[at] ?? [])]), count: values.length }
}

/** Puts an item's members in their columns. False where it has other keys. */
function spread(value: unknown, keys: string[], columns: unknown[][], row: number): boolean {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false
  let at = 0
  for (const key in value) {
    const member = (value as Fields)[key]
    if (key !== keys[at] || member === undefined) return false
    ;(columns[at++] as unknown[])[row] = member
  }
  return at === keys.length
}
