import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import Database from 'better-sqlite3'
import { OWNER_ONLY_FILE } from '../disk/files'
import type { Documents, DocumentSource, Lists, MemoryDocuments } from '../query/documents'
import { RecentCache } from '../query/recent-cache'
import { markDamaged } from './manifest'
import type { IndexedFile } from './checked-file'
import { type Column, fromColumn, toColumn } from './columns'
import { packJson, unpackJson, verify } from './packing'

export const DATABASE_FILE = 'index.sqlite'

/** A `file` is found by its source's place in the line index. */
type Stored = Documents & { file: IndexedFile }
type Form = 'bytes' | 'value' | 'items'

// A replaced document gets a new version, by which readers know that their copy is stale.
// No column is `not null`: to be able to refuse a row, SQLite would copy its pages before each replace.
const SCHEMA = `create table documents (
  version integer primary key autoincrement,
  kind text, id integer, part integer, form text, checksum integer, body blob, unique (kind, id, part))`
/** A list is stored in parts, so one item is read without the rest. */
const ITEMS_PER_PART = 4096

/** How many of each kind a reader keeps. Filters scan the tags and providers of up to 16 million lines. */
const KEPT: Partial<Record<keyof Stored, number>> = {
  'run-summary': Infinity,
  'vertex-rows': 3,
  'vertex-details': 1,
  'graph-nodes': 1,
  'reference-nodes': 1,
  'line-tags': 4096,
  'line-providers': 4096,
  'line-lengths': 64,
  'line-times': 64,
}
const KEPT_OF_OTHER_KINDS = 2

/** The only writer of an entry's database. Readers see nothing of a change until `commit`. */
export class DatabaseWriter {
  private readonly database: Database.Database
  private readonly insert: Database.Statement
  private readonly remove: Database.Statement

  /** `shared`: other processes read while this one writes. That takes a write-ahead log, so twice the writes. */
  constructor(folder: string, shared: boolean) {
    const path = join(folder, DATABASE_FILE)
    // SQLite gives its side files the mode of this one.
    writeFileSync(path, '', { mode: OWNER_ONLY_FILE })
    this.database = new Database(path)
    this.database.pragma('page_size = 16384')
    this.database.pragma('cache_size = -1024')
    this.database.pragma('synchronous = off')
    this.database.pragma(`journal_mode = ${shared ? 'wal' : 'memory'}`)
    this.database.exec(`begin; ${SCHEMA}`)
    this.insert = this.database.prepare('insert or replace into documents values (null, ?, ?, ?, ?, ?, ?)')
    this.remove = this.database.prepare('delete from documents where kind = ? and id = ?')
  }

  put<Kind extends keyof Stored>(kind: Kind, id: number, value: Stored[Kind]): void {
    const [form, bodies] = pack(value)
    // Bytes have one part, which replaces the last.
    if (form !== 'bytes') this.remove.run(kind, id)
    bodies.forEach((body, part) => this.insert.run(kind, id, part, form, crc32(body), body))
  }

  commit(): void {
    this.database.exec('commit; begin')
  }

  /** Commits for the last time. False where a reader kept a part of the data from reaching the main file. */
  finish(): boolean {
    this.database.exec('commit')
    return this.database.pragma('wal_checkpoint(truncate)', { simple: true }) === 0
  }

  close(): void {
    this.database.close()
  }
}

function pack(value: unknown): [Form, Uint8Array[]] {
  if (value instanceof Uint8Array) return ['bytes', [value]]
  if (!Array.isArray(value) || value.length === 0) return ['value', [packJson(toColumn([value]))]]
  const parts = Array.from({ length: Math.ceil(value.length / ITEMS_PER_PART) }, (_, part) =>
    packJson(toColumn(value.slice(part * ITEMS_PER_PART, (part + 1) * ITEMS_PER_PART))),
  )
  return ['items', parts]
}

/** Reads an entry's database, also while it is written. Whatever fails here is damage to the cache. */
export class DatabaseReader implements DocumentSource {
  private readonly database: Database.Database
  private readonly statements = new Map<string, Database.Statement>()
  private readonly recent = new Map<string, RecentCache<number, { version?: number; value?: unknown }>>()

  /** `atHand`: documents of the finished entry that are still in memory, and so are not read back. */
  constructor(
    private readonly folder: string,
    private readonly atHand?: MemoryDocuments,
  ) {
    const path = join(folder, DATABASE_FILE)
    this.database = this.orDamaged(() => new Database(path, { readonly: true, fileMustExist: true }))
  }

  get<Kind extends keyof Stored>(kind: Kind, id: number): Stored[Kind]
  get<Kind extends keyof Documents>(kind: Kind, id: number): Documents[Kind]
  get(kind: keyof Stored, id: number): unknown {
    if (kind !== 'file' && this.atHand?.has(kind, id)) return this.atHand.get(kind, id)
    const recent = this.recent.get(kind) ?? new RecentCache(KEPT[kind] ?? KEPT_OF_OTHER_KINDS)
    this.recent.set(kind, recent)
    const copy = recent.get(id, () => ({}))
    const [{ version }] = this.select<{ version: number }>('version', kind, id, 0)
    if (copy.version !== version) Object.assign(copy, { version, value: this.load(kind, id, null) })
    return copy.value
  }

  item<Kind extends keyof Lists>(kind: Kind, id: number, index: number): Lists[Kind][number] {
    if (this.atHand?.has(kind, id)) return this.atHand.item(kind, id, index)
    const items = this.load(kind, id, Math.floor(index / ITEMS_PER_PART)) as Lists[Kind]
    return items[index % ITEMS_PER_PART] as Lists[Kind][number]
  }

  atOneMoment<T>(read: () => T): T {
    if (this.database.inTransaction) return read()
    this.orDamaged(() => this.database.exec('begin'))
    try {
      return read()
    } finally {
      if (this.database.inTransaction) this.database.exec('rollback')
    }
  }

  close(): void {
    this.database.close()
  }

  private load(kind: string, id: number, part: number | null): unknown {
    const parts = this.select<{ form: Form; checksum: number; body: Buffer }>(
      'form, checksum, body',
      kind,
      id,
      part,
    )
    const [{ form, body }] = parts
    return this.orDamaged(() => {
      for (const part of parts) verify(part.body, part.checksum)
      if (form === 'bytes') return body
      const values = parts.flatMap(({ body }) => fromColumn(unpackJson(body) as Column))
      return form === 'items' ? values : values[0]
    })
  }

  /** One part of a document, or with null all of them. */
  private select<Row>(columns: string, kind: string, id: number, part: number | null): [Row, ...Row[]] {
    return this.orDamaged(() => {
      const sql = `select ${columns} from documents where kind = ? and id = ? and part between ? and ? order by part`
      const statement = this.statements.get(columns) ?? this.database.prepare(sql)
      this.statements.set(columns, statement)
      const rows = statement.all(kind, id, part ?? 0, part ?? Infinity)
      if (rows.length === 0) throw new Error(`No ${kind} ${id}.`)
      return rows as [Row, ...Row[]]
    })
  }

  private orDamaged<T>(read: () => T): T {
    try {
      return read()
    } catch (error) {
      throw markDamaged(this.folder, error)
    }
  }
}
