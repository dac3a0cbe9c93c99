const mostPreparedStatements = 500

/** Gives the name to prepare a statement under, or '' for one that is not to be kept. */
export function statementNamer(): (text: string) => string {
  const names = new Map<string, string>()
  return (text) => {
    if (names.size < mostPreparedStatements && !names.has(text)) names.set(text, `s${names.size}`)
    return names.get(text) ?? ''
  }
}
