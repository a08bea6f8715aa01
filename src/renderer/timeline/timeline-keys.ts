export const TIMELINE_KEYS = [
  { keys: ['W', 'S'], does: 'Zoom in, zoom out' },
  { keys: ['A', 'D'], does: 'Pan left, pan right' },
  { keys: ['F'], does: 'Zoom to the brushed range or the selection' },
  { keys: ['0'], does: 'Fit everything' },
  { keys: ['↑', '↓'], does: 'Select the row above or below' },
  { keys: ['←', '→'], does: 'Fold or unfold; step along a lane' },
  { keys: ['Enter'], does: 'Zoom to the row' },
  { keys: ['Shift+drag'], does: 'Brush a range, for its totals' },
  { keys: ['Shift+wheel'], does: 'Scroll the rows' },
]
