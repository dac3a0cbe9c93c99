export const publishedId = async (api, agentId) => (await api.read('agent', agentId, 'version { id }')).version.id

export async function draft(api, agentId, input) {
  const mutation =
    'mutation ($agentId: ID!, $input: UpdateAgentInput!) { draftAgentVersion(agentId: $agentId, input: $input) { version { id } } }'
  return (await api.gql(mutation, { agentId, input })).version.id
}

export const publish = (api, id) => api.gql(`mutation { publishAgentVersion(id: "${id}") { agent { id } } }`)

export async function fork(api, id, through?) {
  const mutation =
    'mutation ($id: ID!, $through: ID) { forkSession(id: $id, throughMessageId: $through) { session { id } } }'
  return (await api.gql(mutation, { id, through })).session.id
}

export const rate = (api, messageId, rating, comment?) =>
  api.mutate('rateMessage', { messageId, rating, comment }, 'message { viewerFeedback { rating comment } }')

let cases = 0
export const createCase = async (api, input) =>
  (
    await api.mutate(
      'createEvalCase',
      { name: `Case ${++cases}`, checks: [{ lacks: 'never said' }], ...input },
      'evalCase { id }',
    )
  ).evalCase.id

export const startEval = async (api, input) => (await api.mutate('startEval', input, 'eval { id }')).eval.id

export async function finished(api, id) {
  const { results, ...counts } =
    await api.gql(`{ eval(id: "${id}", waitSeconds: 50) { id finished passed failed errored usage { inputTokens }
    results { nodes { passed error failures task { id result session { id } } } } } }`)
  return { ...counts, results: results.nodes }
}

export const runEval = async (api, agentVersionId, input = {}) =>
  finished(api, await startEval(api, { agentVersionId, ...input }))

/** A request to Anthropic, as a line for each block. */
export const linesOf = ({ messages }) =>
  messages.flatMap(({ role, content }) =>
    content.map(
      (block) =>
        `${role}: ${block.text ?? block.name ?? (typeof block.content === 'string' ? `= ${block.content}` : block.type)}`,
    ),
  )
