export const example = `# Press the play button and run these in turn.
# Set the ids in the Variables tab below.

query Agents {
  agents {
    nodes { id name }
  }
}

mutation Send($agentId: ID!) {
  sendMessage(
    input: { agentId: $agentId, text: "List agents" }
  ) {
    task { id }
  }
}

# Set taskId to the id that Send gave.
subscription Watch($taskId: ID!) {
  taskEvents(taskId: $taskId) {
    __typename
    sequence
    ... on TextDelta { text }
    ... on TaskFinished { task { status result } }
  }
}
`

// The token comes in the link's fragment, which a browser never sends, or is asked for. It is kept for the tab alone,
// out of the editor's own storage, and goes with every request to this path that has no Authorization of its own.
const signIn = `
  const linkedToken = new URLSearchParams(location.hash.slice(1)).get('token')
  if (linkedToken) sessionStorage.setItem('token', linkedToken)
  history.replaceState(null, '', location.pathname + location.search)

  const plainFetch = fetch
  window.fetch = (input, init) => {
    const request = new Request(input, init)
    const isOurs = request.url.split('?')[0] === location.origin + location.pathname
    const token = sessionStorage.getItem('token')
    if (isOurs && token && !request.headers.has('authorization')) request.headers.set('authorization', 'Bearer ' + token)
    return plainFetch(request)
  }

  async function startEditor(root, options) {
    const readAgents = () => fetch(location.pathname + '?query={agents(first:1){nodes{id}}}')
    let response = await readAgents()
    if (response.status === 401) {
      const token = prompt("Paste a token. The operator's is in .runwire/admin-token, unless you chose another folder.")
      sessionStorage.setItem('token', token?.trim() ?? '')
      response = await readAgents()
    }
    const agentId = (await response.json()).data?.agents.nodes[0]?.id ?? ''
    // Given as the editor's memory, since it would answer a reload of a default query with an empty tab.
    if (!localStorage.getItem('graphiql:query')) {
      localStorage.setItem('graphiql:query', options.defaultQuery)
      localStorage.setItem('graphiql:variables', JSON.stringify({ agentId, taskId: '' }, null, 2))
    }
    YogaGraphiQL.renderYogaGraphiQL(root, { ...options, defaultEditorToolsVisibility: 'variables' })
  }
`

let page: Promise<string> | undefined

/** The whole editor in one page, with nothing from a CDN. It is large, so it is loaded at the first visit. */
export function graphiqlPage(): Promise<string> {
  page ??= import('@graphql-yoga/render-graphiql').then(({ renderGraphiQL }) =>
    // Over a WebSocket, this editor sends no token.
    renderGraphiQL({ title: 'Runwire', defaultQuery: example, subscriptionsProtocol: 'SSE' })
      .replace('YogaGraphiQL.renderYogaGraphiQL(\n', 'startEditor(')
      .replace('<div id="root"></div>', (root) => `${root}<script>${signIn}</script>`),
  )
  return page
}
