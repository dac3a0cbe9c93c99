export const patternsIn = (text: string) => text.match(/[^\s,]+/g) ?? []

/** Whether a pattern in an agent's `tools` gives it this tool. */
export const grants = (pattern: string, tool: string) =>
  /^[\w*-]+$/.test(pattern) && new RegExp(`^${pattern.replace(/\*+/g, '.*')}$`).test(tool)
