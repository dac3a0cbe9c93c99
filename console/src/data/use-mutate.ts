import { useQueryClient } from '@tanstack/react-query'
import type { Operation } from 'runwire/client'
import { useConsole } from '../shell/context.js'
import { type Change, isOutdated, refresh } from './queries.js'

/** Sends mutations of one type of thing. What shows that thing is read again at once, even if the answer is lost. */
export function useMutate(type: Change['type']) {
  const { client } = useConsole()
  const queries = useQueryClient()
  return <Data, Variables>(operation: Operation<Data, Variables>, variables: NoInfer<Variables>): Promise<Data> => {
    const { id } = variables as { id?: string }
    const change: Change = { type, action: id ? 'UPDATED' : 'CREATED', nodeId: id ?? 'unknown' }
    return client
      .request(operation, variables)
      .finally(() => void refresh(queries, (query) => isOutdated(queries, query, [change])))
  }
}
