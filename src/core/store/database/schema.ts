import { SQL_TABLES, type SqlTable } from '../../model'

export const DATABASE_FILE = 'index.sqlite'

type StoredTable = Exclude<(typeof SQL_TABLES)[number], { name: 'lines' }>
export type TableName = StoredTable['name']
export type ColumnName<Name extends TableName> = Extract<
  StoredTable,
  { name: Name }
>['columns'][number]['name']

const PRIMARY_KEYS: Record<TableName, string> = {
  runs: 'run_id',
  builds: 'build_id',
  steps: 'build_id, step',
  walks: 'walk_id',
  vertices: 'walk_id, vertex_id',
  edges: 'walk_id, vertex_id, dependency_id',
  calls: 'run_id, call_id',
  findings: 'run_id, rank',
}

// A replaced document gets a new version, by which readers know that their copy is stale.
const DOCUMENTS = `create table cache_documents (
  version integer primary key autoincrement,
  kind text not null, id integer not null, part integer not null, body blob not null,
  unique (kind, id, part))`

export function schemaStatements(): string[] {
  const stored = SQL_TABLES.filter((table) => table.name !== 'lines')
  return [DOCUMENTS, ...stored.map((table) => createTable(table, PRIMARY_KEYS[table.name]))]
}

function createTable({ name, columns }: SqlTable, primaryKey: string): string {
  const definitions = columns.map((column) => `${column.name} ${column.type}`).join(', ')
  return `create table ${name} (${definitions}, primary key (${primaryKey})) without rowid`
}
