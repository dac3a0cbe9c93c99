interface Connection<Row> {
  nodes: Row[]
  pageInfo: { hasNextPage: boolean; endCursor: string | null }
}

/** Every row as it is now, to tell what an upload would replace. */
export async function readAll<Row>(page: (after: string | null) => Promise<Connection<Row>>): Promise<Row[]> {
  const rows: Row[] = []
  for (let after: string | null = null; ; ) {
    const { nodes, pageInfo }: Connection<Row> = await page(after)
    rows.push(...nodes)
    if (!pageInfo.hasNextPage) return rows
    after = pageInfo.endCursor
  }
}
