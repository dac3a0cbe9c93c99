import { reportUsage, type UsageRow } from '../../usage/report.js'
import { builder, enumOf } from '../builder.js'
import { workspaceArg } from './connection.js'
import { UsageRef } from './refs.js'
import { objectOf } from './types.js'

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
    costUsd: t.exposeFloat('costUsd', { description: "Null where a model's price is unknown.", nullable: true }),
    knownCostUsd: t.exposeFloat('knownCostUsd', { description: 'The cost of the calls whose price is known.' }),
    unpricedCalls: t.exposeInt('unpricedCalls', { description: 'How many calls have no known price.' }),
    assumedCostUsd: t.exposeFloat('assumedCostUsd', {
      description: 'What budgets counted for the calls with no known price. It is no part of the other costs.',
    }),
    webSearches: t.exposeInt('webSearches', { description: "The providers' own searches, which the costs include." }),
  }),
})

const UsageGrouping = enumOf('UsageGrouping', 'What the rows of a usage report are.', {
  DAY: 'Days (UTC).',
  AGENT: 'Agents.',
  MODEL: 'Models.',
  USER: 'The users who sent the tasks.',
})

const UsageRowRef = objectOf<UsageRow>('UsageRow', 'One row of a usage report.', (t) => ({
  key: t.exposeString('key', {
    description: 'A date (UTC), an id or a model. `Embeddings` holds the calls of no agent and no user.',
  }),
  label: t.exposeString('label', { description: "For display: the agent's or the user's name, or else the key." }),
  usage: t.field({ description: 'The total.', type: UsageRef, resolve: (row) => row }),
}))

builder.queryField('usage', (t) =>
  t.field({
    description:
      'For admins. The model calls of a period, those of deleted sessions included, in the order of their keys.',
    type: [UsageRowRef],
    args: {
      ...workspaceArg,
      from: t.arg({ description: 'The start of the period, included.', type: 'DateTime', required: true }),
      to: t.arg({ description: 'Its end, not included.', type: 'DateTime', required: true }),
      groupBy: t.arg({ description: 'What the rows are.', type: UsageGrouping, defaultValue: 'DAY' }),
    },
    resolve: (_root, args, { core, actor }) => reportUsage(core.db, actor, { ...args, groupBy: args.groupBy ?? 'DAY' }),
  }),
)
