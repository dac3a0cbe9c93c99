export const patternsIn = (text: string): string[] => text.match(/[^\s,]+/g) ?? []

/** Whether a pattern in an agent's `tools` gives it this tool. */
export const grants = (pattern: string, tool: string) =>
  /^[\w*-]+$/.test(pattern) && new RegExp(`^${pattern.replace(/\*+/g, '.*')}$`).test(tool)

/** Without the tool, an agent on the server sees only the names and descriptions of its skills. */
export const readsSkills = (patterns: readonly string[]) => patterns.some((pattern) => grants(pattern, 'load_skill'))
