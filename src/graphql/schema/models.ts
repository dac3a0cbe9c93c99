import type { ListedModel } from '../../models/registry.js'
import { isPriced } from '../../usage/prices.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { objectOf } from './types.js'

const ability = (fact: 'supportsTools' | 'supportsImages', description: string) => ({
  description: `${description} Null where it is not known.`,
  nullable: true as const,
  resolve: async ({ id }: ListedModel, _args: object, { core }: Context) => (await core.models.factsOf(id))[fact],
})

const ModelRef = objectOf<ListedModel>('Model', 'A model that an agent or a session can use.', (t) => ({
  id: t.exposeString('id', {
    description: '`provider/model`, such as `anthropic/claude-sonnet-5-6` or `ollama/llama3.2`.',
  }),
  provider: t.exposeString('provider', {
    description: "The start of its id: `anthropic`, `openai`, `ollama`, `offline`, or a name from the server's config.",
  }),
  contextTokens: t.int({
    description: 'The context window that histories are fitted to, or a guess. Null until Ollama has loaded the model.',
    nullable: true,
    resolve: async ({ id }, _args, { core }) => core.models.windowOf(id, await core.models.factsOf(id)),
  }),
  supportsTools: t.boolean(ability('supportsTools', 'Whether it can call tools.')),
  supportsImages: t.boolean(ability('supportsImages', 'Whether it can see images.')),
  priced: t.boolean({
    description: 'Whether its price is known. If not, budgets count its calls at an assumed price.',
    resolve: async ({ id }, _args, { core }) => isPriced(await core.models.factsOf(id)),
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
