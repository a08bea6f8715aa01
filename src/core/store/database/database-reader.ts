import { join } from 'node:path'
import Database from 'better-sqlite3'
import type { SqlValue } from '../../model'
import { removeManifest } from '../cache/manifest'
import { CacheDamagedError } from '../errors'
import { RecentCache } from '../recent-cache'
import { ITEMS_PER_PART, type DocumentKind, type Documents, type LineColumn, type Lists } from './documents'
import { unpackItems, unpackJson, withoutChecksum } from './packing'
import { DATABASE_FILE } from './schema'

export function openReadOnly(folder: string): Database.Database {
  return new Database(join(folder, DATABASE_FILE), { readonly: true, fileMustExist: true })
}

/** Reads an entry's database, also while it is written. Whatever fails here is damage to the cache. */
export class DatabaseReader {
  private readonly database: Database.Database
  private readonly statements = new Map<string, Database.Statement>()

  constructor(readonly folder: string) {
    this.database = this.orDamaged(() => openReadOnly(folder))
  }

  /** All that `read` sees is of one commit. */
  atOneCommit<T>(read: () => T): T {
    if (this.database.inTransaction) return read()
    this.orDamaged(() => this.database.exec('begin'))
    try {
      return read()
    } finally {
      if (this.database.inTransaction) this.database.exec('rollback')
    }
  }

  /** Changes whenever the document does. Null where there is none. */
  version(kind: DocumentKind, id: number): number | null {
    const sql = 'select version from cache_documents where kind = ? and id = ? and part = 0'
    return this.rows<{ version: number }>(sql, kind, id)[0]?.version ?? null
  }

  ids(kind: keyof Documents): number[] {
    const sql = 'select id from cache_documents where kind = ? order by id'
    return this.rows<{ id: number }>(sql, kind).map((row) => row.id)
  }

  get<Kind extends keyof Documents>(kind: Kind, id: number): Documents[Kind] {
    return this.part(kind, id, 0, unpackJson) as Documents[Kind]
  }

  list<Kind extends keyof Lists>(kind: Kind, id: number): Lists[Kind][] {
    const sql = 'select body from cache_documents where kind = ? and id = ? order by part'
    const parts = this.rows<{ body: Buffer }>(sql, kind, id)
    if (parts.length === 0) throw this.damaged(`No ${kind} ${id}.`)
    return this.orDamaged(() => parts.flatMap(({ body }) => unpackItems(body)) as Lists[Kind][])
  }

  item<Kind extends keyof Lists>(kind: Kind, id: number, index: number): Lists[Kind] {
    const items = this.part(kind, id, Math.floor(index / ITEMS_PER_PART), unpackItems)
    return items[index % ITEMS_PER_PART] as Lists[Kind]
  }

  column(kind: LineColumn, block: number): Uint8Array {
    return this.part(kind, block, 0, withoutChecksum)
  }

  /** Keeps what `load` gave for the last few ids, for as long as the document of that kind and id stays the same. */
  cached<T extends object>(kind: DocumentKind, capacity: number, load: (id: number) => T): (id: number) => T {
    const slots = new RecentCache<number, { version?: number | null; value?: T }>(capacity)
    return (id) => {
      const slot = slots.get(id, () => ({}))
      const version = this.version(kind, id)
      if (slot.value === undefined || slot.version !== version) slot.value = load(id)
      slot.version = version
      return slot.value
    }
  }

  rows<Row>(sql: string, ...parameters: SqlValue[]): Row[] {
    return this.orDamaged(() => {
      const statement = this.statements.get(sql) ?? this.database.prepare(sql)
      this.statements.set(sql, statement)
      return statement.all(...parameters) as Row[]
    })
  }

  /** Takes the entry out of use, and gives the error to throw. */
  damaged(cause: unknown): CacheDamagedError {
    removeManifest(this.folder)
    return new CacheDamagedError(cause)
  }

  orDamaged<T>(read: () => T): T {
    try {
      return read()
    } catch (error) {
      throw this.damaged(error)
    }
  }

  close(): void {
    this.database.close()
  }

  private part<T>(kind: DocumentKind, id: number, part: number, unpack: (body: Buffer) => T): T {
    const sql = 'select body from cache_documents where kind = ? and id = ? and part = ?'
    const [row] = this.rows<{ body: Buffer }>(sql, kind, id, part)
    if (!row) throw this.damaged(`No ${kind} ${id}.`)
    return this.orDamaged(() => unpack(row.body))
  }
}
