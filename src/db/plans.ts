import { sha256 } from '../lib/secrets.js'

const mostPreparedStatements = 500

/**
 * Gives the name to prepare a statement under, or '' for one that is not to be kept. The name comes from the text, so
 * that behind a pooler it can never stand for another node's statement.
 */
export function statementNamer(): (text: string) => string {
  const names = new Map<string, string>()
  return (text) => {
    if (names.size < mostPreparedStatements && !names.has(text)) names.set(text, sha256(text).slice(0, 20))
    return names.get(text) ?? ''
  }
}

const [fewestUses, mostUses, longestPlanMs] = [16, 2000, 10_000]

/**
 * A plan made while a table was small scans it whole, and is kept until the table is next analysed. So a connection
 * drops its plans whenever its use has doubled, and at least every `longestPlanMs`. Call the result for each batch.
 */
export function planExpiry(): (chars: number) => boolean {
  let [uses, dueUses, dueAt] = [0, fewestUses, Date.now() + longestPlanMs]
  return (chars) => {
    // A large write grows tables as much as many small ones do.
    uses += 1 + chars / 1000
    if (uses < dueUses && Date.now() < dueAt) return false
    dueUses = uses + Math.min(uses, mostUses)
    dueAt = Date.now() + longestPlanMs
    return true
  }
}
