import type { Operation } from 'runwire/client'
import { useConsole } from '../shell/context.js'
import { useLoad } from '../ui/use-query.js'

interface Connection<Row> {
  nodes: Row[]
  pageInfo: { hasNextPage: boolean; endCursor: string | null }
}

/** Every row of one of the workspace's lists, for where a part would mislead: a form's choices, or a count. */
export function useAll<Data, Row>(
  operation: Operation<Data, { workspaceId: string; after?: string | null }>,
  connectionOf: (data: Data) => Connection<Row> | undefined,
) {
  const { client, workspace } = useConsole()
  return useLoad(workspace.id, async () => {
    const rows: Row[] = []
    let after: string | null = null
    do {
      const connection = connectionOf(await client.request(operation, { workspaceId: workspace.id, after }))
      rows.push(...(connection?.nodes ?? []))
      after = connection?.pageInfo.hasNextPage ? connection.pageInfo.endCursor : null
    } while (after)
    return rows
  })
}
