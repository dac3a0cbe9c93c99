import { UsageRef } from './refs.js'

UsageRef.implement({
  description: "Tokens as the provider counted them, calls that broke off included. Totals outgrow GraphQL's Int.",
  fields: (t) => ({
    inputTokens: t.exposeFloat('inputTokens', { description: 'Not counting the two cache figures.' }),
    outputTokens: t.exposeFloat('outputTokens', { description: 'Thinking included.' }),
    cacheReadTokens: t.exposeFloat('cacheReadTokens', {
      description: "Input that was read from the provider's cache.",
    }),
    cacheWriteTokens: t.exposeFloat('cacheWriteTokens', {
      description: "Input that was written to the provider's cache.",
    }),
  }),
})
