import { clsx } from 'clsx'
import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Sort, SortValue } from './table-rows'

export interface Column<Row> {
  id: string
  header: string
  /** In pixels. With `grow`, it is the least width. */
  width: number
  /** Its share of the room that is left. */
  grow?: number
  /** Left out where the view is narrow. */
  spare?: boolean
  /** Aligned to the right, and sorted largest first. */
  numeric?: boolean
  /** The heading's tooltip. */
  hint?: string
  cell: (row: Row) => ReactNode
  /** Without it, the column does not sort. */
  sortValue?: (row: Row) => SortValue
}

interface HeadingProps<Row> {
  column: Column<Row>
  sort: Sort | null
  onSort: (sort: Sort) => void
}

export function ColumnHeading<Row>({ column, sort, onSort }: HeadingProps<Row>): ReactNode {
  const own = sort?.columnId === column.id ? sort : null
  const Arrow = own?.descending ? ArrowDown : ArrowUp
  const next = { columnId: column.id, descending: own ? !own.descending : column.numeric === true }
  return (
    <div
      role="columnheader"
      className={clsx('table-cell', column.numeric && 'table-numeric')}
      title={column.hint}
      aria-sort={own ? (own.descending ? 'descending' : 'ascending') : undefined}
    >
      {column.sortValue ? (
        <button type="button" onClick={() => onSort(next)}>
          <span className="truncate">{column.header}</span>
          {own && <Arrow aria-hidden />}
        </button>
      ) : (
        column.header
      )}
    </div>
  )
}
