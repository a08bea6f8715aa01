import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'

const FOLDER = join(import.meta.dirname, '../fixtures')

export const fixtureNames = () =>
  readdirSync(FOLDER)
    .filter((file) => file.endsWith('.log.gz'))
    .map((file) => file.replace('.log.gz', ''))

export const fixturePath = (name: string) => join(FOLDER, `${name}.log.gz`)

export const fixtureBytes = (name: string) => gunzipSync(readFileSync(fixturePath(name)))

export const fixtureTruth = (name: string) =>
  JSON.parse(readFileSync(join(FOLDER, `${name}.truth.json`), 'utf8'))
