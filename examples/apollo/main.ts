// Plain Apollo Client. One subscription keeps its cache fresh, so queries that are watched need no refetch.
import { ApolloClient, InMemoryCache } from '@apollo/client'
import { GraphQLWsLink } from '@apollo/client/link/subscriptions'
import { createClient } from 'graphql-ws'
import { possibleTypes, typePolicies } from 'runwire/client'
import { asapScheduler, filter, firstValueFrom, observeOn, tap } from 'rxjs'
import WebSocket from 'ws'
import { AgentDocument, ChangesDocument, CreateTaskDocument, TaskDocument } from './operations.generated.js'

const { RUNWIRE_URL, RUNWIRE_TOKEN, AGENT_ID: agentId } = process.env
if (!RUNWIRE_URL || !RUNWIRE_TOKEN || !agentId) throw new Error('Set RUNWIRE_URL, RUNWIRE_TOKEN and AGENT_ID.')

const socket = createClient({
  url: `${RUNWIRE_URL.replace('http', 'ws')}/graphql`,
  connectionParams: { authorization: `Bearer ${RUNWIRE_TOKEN}` },
  webSocketImpl: WebSocket,
})
const apollo = new ApolloClient({
  link: new GraphQLWsLink(socket),
  cache: new InMemoryCache({ possibleTypes, typePolicies }),
})

apollo.subscribe({ query: ChangesDocument }).subscribe()
const { data: found } = await apollo.query({ query: AgentDocument, variables: { id: agentId } })
const { data: created } = await apollo.mutate({
  mutation: CreateTaskDocument,
  variables: { input: { agentId, prompt: 'Say hello.' } },
})

const { data } = await firstValueFrom(
  apollo.watchQuery({ query: TaskDocument, variables: { id: created?.createTask.task.id ?? '' } }).pipe(
    filter(({ loading }) => !loading),
    observeOn(asapScheduler),
    tap(({ data }) => console.log(`${found?.agent?.name}: ${data?.task?.status}`)),
    filter(({ data }) => ['COMPLETED', 'FAILED', 'CANCELLED'].includes(data?.task?.status ?? '')),
  ),
)
console.log(data?.task?.result)

apollo.stop()
await socket.dispose()
