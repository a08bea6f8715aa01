import { expect, test } from 'vitest'
import { readingAt, totalsOf } from '../../../src/core/scene/timeline/data/readings'
import { START_MS, timelineOf, walkOf } from './walks'

const WALK = walkOf([
  ['a.one', 0, 0, 1000],
  ['a.two', 0, 0, 3000],
  ['a.three', 0, 1000, 2000, { status: 'failed' }],
  ['a.parent', 0, 0, 3000, { takesSlot: false, role: 'expander' }],
])

test('the crosshair tells the time, the counts and what was running', () => {
  const { holders, ...reading } = readingAt(timelineOf(WALK), 500.4)
  expect(reading).toEqual({ clock: '12:00:00.500', position: '0.500 s', running: 2, queued: 1 })
  expect(holders.map((bar) => bar.name).sort()).toEqual(['a.one', 'a.two'])
})

test('on the log-order axis it tells the line', () => {
  expect(readingAt(timelineOf(WALK, { axis: 'order' }), 1500)).toMatchObject({
    position: 'line 1,501',
    running: 2,
    queued: 0,
  })
})

test('a vertex whose start is not logged is counted neither as running nor as queued', () => {
  expect(readingAt(timelineOf(walkOf([['a.a', 0, null, 100]])), 50)).toMatchObject({
    running: 0,
    queued: 0,
    holders: [],
  })
})

test('what never ended runs, and what never got a slot queues, until the log stops', () => {
  const walk = walkOf(
    [
      ['a.hung', 0, 0, null, { status: 'running' }],
      ['a.next', 0, null, null, { status: 'queued' }],
    ],
    { elapsedMs: 9000 },
  )
  expect(readingAt(timelineOf(walk), 8999)).toMatchObject({ running: 1, queued: 1 })
  expect(totalsOf(timelineOf(walk), { from: 1000, to: 9000 })).toMatchObject({
    resources: 1,
    runningMs: 8000,
    queuedMs: 8000,
  })
})

test('totals count only the time within the range, and queue time apart', () => {
  expect(totalsOf(timelineOf(WALK), { from: 500, to: 1500 })).toEqual({
    ...{ resources: 3, failed: 1, peakRunning: 2, runningMs: 2000, queuedMs: 500 },
    longest: { name: 'a.two', runningMs: 1000 },
  })
})

test('within one tick of a coarse clock, bars follow the log and figures do not', () => {
  const lines = (first: number, last: number) => ({
    readyLine: first,
    startLine: first,
    endLine: last,
    completeLine: last,
  })
  const walk = walkOf(
    [
      ['a.a', 0, 0, 0, lines(1, 50)],
      ['a.b', 0, 0, 0, lines(51, 100)],
    ],
    { tickMs: 1000 },
  )
  const timeline = timelineOf(walk)
  expect(timeline.sections[0]!.bars.map(({ extent, note }) => [extent!.start, extent!.end, note])).toEqual([
    [0, 98, '<1 s'],
    [100, 198, '<1 s'],
  ])
  expect(readingAt(timeline, 150)).toMatchObject({ clock: '12:00:00', position: '0 s', running: 1 })
  expect(timeline.axis.origin).toBe(START_MS)
})
