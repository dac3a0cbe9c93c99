import { useEffect, useState } from 'react'
import type { Client, Operation } from 'runwire/client'
import { useConsole } from '../shell/context.js'
import type { EntityType } from '../shell/shell.generated.js'
import { useLive } from './use-live.js'
import { type Loadable, useLoad } from './use-load.js'

function useLiveLoad<Data>(variables: unknown, live: EntityType[], load: (client: Client) => Promise<Data>) {
  const { client } = useConsole()
  const loaded = useLoad(JSON.stringify(variables), () => load(client))
  useLive(live, loaded.reload)
  return loaded
}

/** Like the hooks below, it reads again when something of a `live` type changes. */
export const useQuery = <Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  live: EntityType[] = [],
) => useLiveLoad(variables, live, (client) => client.request(operation, variables))

interface Connection<Row> {
  nodes: Row[]
  pageInfo: { hasNextPage: boolean; endCursor: string | null }
}

/** A query that takes `$after`, and where its list is. */
type List<Data, Variables, Row> = [
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  connectionOf: (data: Data) => Connection<Row> | null | undefined,
  live?: EntityType[],
]

async function readPages<Data, Variables, Row>(client: Client, list: List<Data, Variables, Row>, pages: number) {
  const [operation, variables, connectionOf] = list
  const rows: Row[] = []
  let after: string | null | undefined
  for (let page = 0; page < pages && after !== null; page++) {
    const connection = connectionOf(await client.request(operation, { ...variables, after }))
    rows.push(...(connection?.nodes ?? []))
    after = connection?.pageInfo.hasNextPage ? connection.pageInfo.endCursor : null
  }
  return { rows, pages, hasMore: after !== null }
}

/** Every row, for where a part would mislead: a form's choices, or a count. */
export function useAll<Data, Variables, Row>(...list: List<Data, Variables, Row>) {
  const [, variables, , live = []] = list
  return useLiveLoad(variables, live, async (client) => (await readPages(client, list, Infinity)).rows)
}

export interface Rows<Row> extends Loadable<Row[]> {
  /** Given while there is another page. */
  more?: { pending: boolean; load(): void }
}

/** A reload reads every page that is shown, so that rows may move between them. */
export function usePaged<Data, Variables, Row>(...list: List<Data, Variables, Row>): Rows<Row> {
  const [, variables, , live = []] = list
  const key = JSON.stringify(variables)
  const [asked, setAsked] = useState({ key, pages: 1 })
  const pages = asked.key === key ? asked.pages : 1
  const { data, error, reload } = useLiveLoad(variables, live, (client) => readPages(client, list, pages))
  useEffect(() => {
    if (pages > 1) reload()
  }, [pages, reload])
  const more = { pending: !error && data?.pages !== pages, load: () => setAsked({ key, pages: pages + 1 }) }
  return { data: data?.rows, error, reload, more: data?.hasMore ? more : undefined }
}
