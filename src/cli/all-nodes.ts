interface Page<Node> {
  nodes: Node[]
  pageInfo: { hasNextPage: boolean; endCursor: string | null }
}

export async function* allNodes<Node>(pageAfter: (after: string | null) => Promise<Page<Node>>): AsyncGenerator<Node> {
  for (let page = await pageAfter(null); ; page = await pageAfter(page.pageInfo.endCursor)) {
    yield* page.nodes
    if (!page.pageInfo.hasNextPage) return
  }
}
