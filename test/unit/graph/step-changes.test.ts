import { expect, test } from 'vitest'
import type { TransformStep } from '../../../src/core/model'
import { dumpsAround, listChanges, mergeChanges } from '../../../src/core/scene/graph/step-changes'
import { graphOf } from '../../support/graphs'

/** One word a step: `dump`, `same` (no changes) or `silent` (the version does not say); `>` nests it. */
function stepsOf(words: string): TransformStep[] {
  const span = { firstLine: 1, lastLine: 1, startMs: null, endMs: null }
  return words.split(' ').map((word) => ({
    ...span,
    transformer: word,
    nested: word.startsWith('>'),
    changed: word.endsWith('silent') ? null : word.endsWith('dump'),
    dump: word.endsWith('dump') ? span : null,
  }))
}

test.each([
  ['dump dump', 0, 'empty', 0],
  ['dump same dump', 2, 0, 2],
  ['dump same', 1, 0, 0],
  ['dump dump >dump >dump dump', 1, 0, 1],
  ['dump dump >dump >dump dump', 2, 0, 2],
  ['dump dump >dump >dump dump', 3, 2, 3],
  ['dump dump >dump >dump dump', 4, 1, 4],
  ['silent silent >dump >dump', 2, 'unknown', 2],
  ['silent silent >dump >dump', 3, 2, 3],
  ['silent silent >dump silent', 3, 'unknown', 'unknown'],
])('in "%s", step %i lies between %s and %s', (words, step, before, after) => {
  expect(dumpsAround(stepsOf(words), step)).toEqual({ before, after })
})

test('lists the vertices and edges that a step added and removed', () => {
  const merged = mergeChanges(
    graphOf({ a: ['b', 'gone'], b: [] }),
    graphOf({ fresh: ['a'], b: [], a: ['b'] }),
  )
  expect(listChanges(merged)).toEqual([
    { change: 'added', name: 'fresh', dependency: null },
    { change: 'removed', name: 'gone', dependency: null },
    { change: 'added', name: 'fresh', dependency: 'a' },
    { change: 'removed', name: 'a', dependency: 'gone' },
  ])
})
