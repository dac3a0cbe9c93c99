import { z } from 'zod'
import { allowedToolRule, permissionModes } from '../../lib/claude-permissions.js'

export interface Permissions {
  permissionMode: (typeof permissionModes)[number]
  allowedTools: string[]
}

const wishes = z
  .object({ permissionMode: z.enum(permissionModes), allowedTools: z.array(z.string().regex(allowedToolRule)) })
  .partial()

/** A bare tool covers its own specifiers. Patterns are not compared: a wrong guess would allow too much. */
const covers = (wide: string, narrow: string) => wide === narrow || narrow.startsWith(`${wide}(`)

/** What both the agent and the machine's owner allow. Where the agent says nothing, what the owner allows. */
export function capped(runtimeConfig: unknown, cap: Permissions): Permissions {
  const { permissionMode = cap.permissionMode, allowedTools = cap.allowedTools } = wishes.parse(runtimeConfig ?? {})
  const within = (rules: string[], others: string[]) =>
    rules.filter((rule) => others.some((other) => covers(other, rule)))
  const isLower = permissionModes.indexOf(permissionMode) < permissionModes.indexOf(cap.permissionMode)
  return {
    permissionMode: isLower ? permissionMode : cap.permissionMode,
    allowedTools: [...new Set([...within(allowedTools, cap.allowedTools), ...within(cap.allowedTools, allowedTools)])],
  }
}
