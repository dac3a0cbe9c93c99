/** Claude Code's modes, from the one that allows least to the one that allows most. */
export const permissionModes = ['plan', 'dontAsk', 'default', 'acceptEdits', 'auto', 'bypassPermissions'] as const

/** One tool, with or without a specifier. Claude Code splits a list at commas and spaces outside parentheses. */
export const allowedToolRule = /^[a-z][\w*-]{0,127}(\([^()\p{Cc}]{1,500}\))?$/iu
