import type { ListedModel } from '../../models/registry.js'
import { builder } from '../builder.js'
import { objectOf } from './types.js'

const ModelRef = objectOf<ListedModel>('Model', 'A model that an agent or a session can use.', (t) => ({
  id: t.exposeString('id', {
    description: '`provider/model`, such as `anthropic/claude-sonnet-5-6` or `ollama/llama3.2`.',
  }),
  provider: t.exposeString('provider', { description: '`anthropic`, `openai`, `ollama` or `offline`.' }),
  contextTokens: t.int({
    description: 'The context window that histories are fitted to. It is a cautious guess for an unknown model.',
    nullable: true,
    resolve: ({ id }, _args, { core }) => core.models.contextTokensOf(id),
  }),
  isDefault: t.exposeBoolean('isDefault', { description: 'Whether an agent with no `model` uses it.' }),
}))

builder.queryField('models', (t) =>
  t.field({
    description: 'The models of the configured providers, with the default first. Empty for an end user.',
    type: [ModelRef],
    resolve: (_root, _args, { core, actor }) => (actor.isEndUser ? [] : core.models.list()),
  }),
)
