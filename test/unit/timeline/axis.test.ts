import { expect, test } from 'vitest'
import { axisTicks, defaultAxis, type Axis } from '../../../src/core/scene/timeline/data/axis'
import { confine, stretched } from '../../../src/core/scene/timeline/data/interval'
import { toInterval, toLogRange } from '../../../src/core/scene/timeline/data/ranges'
import { START_MS, timelineOf, walkOf } from './walks'

const TIME: Axis = { kind: 'time', origin: START_MS, tickMs: 1, zoneOffsetMs: 0 }
const labels = (axis: Axis, from: number, to: number) =>
  axisTicks(axis, { from, to }, 4).map((tick) => tick.label)

test('ticks go from an hour down to single milliseconds', () => {
  expect(labels(TIME, 0, 3_600_000)).toEqual(['0 s', '15 min', '30 min', '45 min', '1 h'])
  expect(labels(TIME, 2000, 4000)).toEqual(['2.0 s', '2.5 s', '3.0 s', '3.5 s', '4.0 s'])
  expect(labels(TIME, 130_000, 130_002)).toEqual(['2 min 10.000 s', '2 min 10.001 s', '2 min 10.002 s'])
  expect(labels(TIME, 0, 40)).toEqual(['0 ms', '10 ms', '20 ms', '30 ms', '40 ms'])
})

test('no tick is finer than the log can tell', () => {
  expect(labels({ ...TIME, tickMs: 1000 }, 0, 2000)).toEqual(['0 s', '1 s', '2 s'])
  expect(labels({ ...TIME, kind: 'order', origin: 1000 }, 0, 2)).toEqual(['1,000', '1,001', '1,002'])
})

test('a walk of under five ticks, or with no clock, starts on log order', () => {
  expect(defaultAxis({ startMs: 0, elapsedMs: 4000, tickMs: 1000 })).toBe('order')
  expect(defaultAxis({ startMs: 0, elapsedMs: 5000, tickMs: 1000 })).toBe('time')
  expect(defaultAxis({ startMs: null, elapsedMs: null, tickMs: 1 })).toBe('order')
})

test('zooming holds the anchor still, also where it can go no deeper', () => {
  expect(stretched({ from: 0, to: 100 }, 20, 0.5, 5)).toEqual({ from: 10, to: 60 })
  expect(stretched({ from: 10, to: 15 }, 11, 0.5, 5)).toEqual({ from: 10, to: 15 })
})

test('panning stops at the ends', () => {
  expect(confine({ from: 90, to: 120 }, { from: 0, to: 100 }, 5)).toEqual({ from: 70, to: 100 })
})

test('a range in times shows the same vertices on the log-order axis', () => {
  const walk = walkOf([
    ['a.a', 0, 0, 100, { endLine: 20, completeLine: 20 }],
    ['a.b', 100, 100, 900, { readyLine: 21, startLine: 22, endLine: 30, completeLine: 30 }],
    ['a.c', 900, 900, 1000, { readyLine: 31, startLine: 32, endLine: 90, completeLine: 90 }],
  ])
  const byOrder = timelineOf(walk, { axis: 'order' })
  const interval = toInterval(byOrder, { startMs: START_MS + 100, endMs: START_MS + 900 })
  expect(toLogRange(byOrder, interval)).toEqual({ firstLine: 20, lastLine: 32 })
})
