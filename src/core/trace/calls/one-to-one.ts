/**
 * Narrows sets of candidates in place, given that each set stands for a different one of them.
 * It only ever removes what is impossible, so a set left with several members is an honest doubt.
 */
export function narrowOneToOne<Candidate>(sets: Set<Candidate>[]): void {
  const setsOf = new Map<Candidate, Set<Set<Candidate>>>()
  for (const set of sets) {
    for (const candidate of set) setsOf.set(candidate, (setsOf.get(candidate) ?? new Set()).add(set))
  }
  // With as many candidates as sets, none is left over: one that a single set wants is that set's.
  const noneLeftOver = setsOf.size === sets.filter((set) => set.size > 0).length
  const pending = [...setsOf.keys()]

  const ruleOut = (candidate: Candidate, set: Set<Candidate>): void => {
    // Emptying a set would mean that the premise fails, as when an import refreshes twice.
    if (set.size === 1) return
    set.delete(candidate)
    setsOf.get(candidate)?.delete(set)
    pending.push(candidate, ...(set.size === 1 ? set : []))
  }

  for (const candidate of pending) {
    const wanting = [...(setsOf.get(candidate) ?? [])]
    const owner = wanting.length === 1 && noneLeftOver ? wanting[0] : wanting.find((set) => set.size === 1)
    if (owner === undefined) continue
    for (const set of wanting) if (set !== owner) ruleOut(candidate, set)
    for (const other of [...owner]) if (other !== candidate) ruleOut(other, owner)
  }
}
