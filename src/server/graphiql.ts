export const example = `# Put your token in the Headers tab below, unless a link has put it there.
# Press the play button and run these three in turn. Set each id in the Variables tab.

query Agents {
  agents {
    nodes { id name }
  }
}

mutation Send($agentId: ID!) {
  sendMessage(input: { agentId: $agentId, text: "Hello! Please list agents." }) {
    task { id }
  }
}

subscription Watch($taskId: ID!) {
  taskEvents(taskId: $taskId) {
    __typename
    sequence
    ... on TextDelta { text }
    ... on TaskFinished { task { status result } }
  }
}
`

// The token comes in the link's fragment, which a browser never sends.
const optionsInBrowser = `
  const token = new URLSearchParams(location.hash.slice(1)).get('token')
  history.replaceState(null, '', location.pathname + location.search)
  const headers = JSON.stringify({ Authorization: 'Bearer ' + (token ?? 'PASTE_YOUR_TOKEN') }, null, 2)
`

let page: Promise<string> | undefined

/** The whole editor in one page, with nothing from a CDN. It is large, so it is loaded at the first visit. */
export function graphiqlPage(): Promise<string> {
  page ??= import('@graphql-yoga/render-graphiql').then(({ renderGraphiQL }) =>
    renderGraphiQL({ title: 'Runwire', defaultQuery: example, subscriptionsProtocol: 'WS', headers: 'HEADERS' })
      .replace('"headers":"HEADERS"', 'headers')
      .replace('<div id="root"></div>', () => `<div id="root"></div><script>${optionsInBrowser}</script>`),
  )
  return page
}
