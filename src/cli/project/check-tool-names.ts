import type { LoadReport } from '../load-report.js'
import type { Checking } from './check-project.js'
import { meantBy } from './misspelt.js'

/**
 * A policy or a check that names no tool does nothing. A name that is close to a tool's is a fault. Another gets a
 * warning, since a client or an MCP server may offer that tool later.
 */
export function checkToolNames({ project, stored, faults }: Checking, report: LoadReport): void {
  const known = [...stored.toolNames, 'read_file', 'read_result', ...(project.tools ?? []).map(({ name }) => name)]
  function check(name: string | null | undefined, place: string): void {
    if (!name || name.includes('*') || known.includes(name)) return
    const meant = meantBy(name, known)
    if (meant) faults.add(place, `There is no tool ${name}, but there is ${meant}`)
    else report.note(`${place}: The workspace has no tool ${name}.`)
  }
  for (const { settings, at } of project.agents?.filter(({ runtime }) => !runtime) ?? []) {
    for (const [index, name] of settings.tools.entries()) check(name, at('tools', index))
    for (const [index, { tools }] of settings.toolPolicies.entries()) check(tools, at('toolPolicies', index))
  }
  for (const { checks, at } of project.cases ?? [])
    for (const [index, { callsTool, avoidsTool }] of checks.entries())
      check(callsTool ?? avoidsTool, at('checks', index))
}
