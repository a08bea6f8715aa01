import { addTo } from '../collections'
import type { PrintedDiagnostic } from './printed-diagnostics'
import type { Operation } from './terminal-output'

/** A shorter id could be any word or number. */
const ID = /\w[\w./:-]{4,200}\w/g

/** The error of a destroy or an update often names no resource, but quotes the id of its object. */
export function withOwnersById(
  diagnostics: PrintedDiagnostic[],
  operations: Operation[],
): PrintedDiagnostic[] {
  const unended = new Map<string, Operation[]>()
  for (const operation of operations)
    if (operation.id !== null && operation.phase === 'apply' && !operation.end)
      addTo(unended, operation.id, operation)
  return diagnostics.map((diagnostic) => {
    if (diagnostic.address !== null || diagnostic.block !== null || diagnostic.severity !== 'error')
      return diagnostic
    const id = diagnostic.summary.match(ID)?.find((word) => unended.has(word))
    const [owner, rival] = unended.get(id ?? '') ?? []
    return owner && !rival ? { ...diagnostic, address: owner.address } : diagnostic
  })
}
