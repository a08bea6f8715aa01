import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fromColumn, toColumn } from '../../../src/core/store/columns'

const stored = (value: unknown) => JSON.parse(JSON.stringify(value))

test('any list comes back from its columns as it would from JSON', () => {
  const time = fc.option(
    fc.oneof(fc.maxSafeInteger(), fc.nat(), fc.double({ noNaN: true, noDefaultInfinity: true })),
  )
  const step = fc.record({ atMs: time, name: fc.string(), place: fc.jsonValue() }, { requiredKeys: ['atMs'] })
  const role = fc.oneof(fc.constantFrom('instance', 'value', true, null), fc.jsonValue())
  const vertex = fc.record({ id: fc.nat(), role, atMs: time, steps: fc.array(step), wait: fc.option(step) })
  const property = fc.property(fc.oneof(fc.array(vertex), fc.array(fc.jsonValue())), (items) => {
    expect(fromColumn(stored(toColumn(items)))).toEqual(stored(items))
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})

test('a list with many different words comes back too', () => {
  const items = Array.from({ length: 300 }, (_, n) => ({ name: `t.a${n % 150}`, role: 'value', wait: null }))
  expect(fromColumn(stored(toColumn(items)))).toEqual(items)
})
