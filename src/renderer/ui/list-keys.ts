/** Where a key takes the cursor of a list, or null if it is not a key that moves it. */
export function cursorAfterKey(key: string, cursor: number, count: number, pageSize: number): number | null {
  const targets: Record<string, number> = {
    ArrowDown: cursor + 1,
    ArrowUp: cursor - 1,
    PageDown: cursor + pageSize,
    PageUp: cursor - pageSize,
    Home: 0,
    End: count - 1,
  }
  const target = targets[key]
  return target === undefined || count === 0 ? null : Math.max(0, Math.min(count - 1, target))
}
