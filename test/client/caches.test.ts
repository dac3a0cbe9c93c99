import { ApolloClient, gql, InMemoryCache } from '@apollo/client'
import { GraphQLWsLink } from '@apollo/client/link/subscriptions'
import { subscriptionExchange, Client as Urql } from '@urql/core'
import { cacheExchange } from '@urql/exchange-graphcache'
import { createClient } from 'graphql-ws'
import { expect, onTestFinished, test, vi } from 'vitest'
import WebSocket from 'ws'
import { possibleTypes, typePolicies, urqlKeys, urqlSchema } from '../../src/client/index.ts'
import { examplesIn } from '../support/docs.ts'
import { useRunwire } from '../support/runwire.ts'
import { stalling } from '../support/stand-in/stand-in.ts'

const runwire = useRunwire()
const { api } = runwire
const [changes] = examplesIn('docs/client.md', 'graphql')

const libraries = {
  Apollo(socket) {
    const apollo = new ApolloClient({
      link: new GraphQLWsLink(socket),
      cache: new InMemoryCache({ possibleTypes, typePolicies }),
    })
    apollo.subscribe({ query: gql(changes) }).subscribe()
    return {
      query: (text) => apollo.query({ query: gql(text) }),
      cached: (text) => apollo.readQuery({ query: gql(text) }),
    }
  },
  urql(socket) {
    const forwardSubscription = (request) => ({
      subscribe: (sink) => ({ unsubscribe: socket.subscribe(request, sink) }),
    })
    const exchanges = [
      cacheExchange({ schema: urqlSchema, keys: urqlKeys }),
      subscriptionExchange({ forwardSubscription, enableAllOperations: true }),
    ]
    const urql = new Urql({ url: api.url, exchanges })
    urql.subscription(changes, {}).subscribe(() => {})
    return {
      query: (text) => urql.query(text, {}).toPromise(),
      cached: (text) => urql.readQuery(text, {}, { requestPolicy: 'cache-only' })?.data,
    }
  },
}

test.each(Object.keys(libraries))(
  "%s caches without a warning, and the docs' subscription keeps it fresh",
  async (name) => {
    const warn = vi.spyOn(console, 'warn')
    const task = await api.send({ agentId: (await runwire.agent([stalling('Half')])).agentId })
    await api.followTask(task.id).untilText('Half')
    await api.closeStreams()
    const socket = createClient({
      url: `${api.url.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization: api.token },
    })
    onTestFinished(() => socket.dispose())
    const { query, cached } = libraries[name](socket)
    const reading = (fields) => `{ task(id: "${task.id}") { id ${fields} } }`
    const first = reading(
      'status usage { costUsd } session { id messages { nodes { ... on Node { id } ... on UserMessage { text } } } }',
    )
    await query(first)
    await query(reading('usage { inputTokens } session { id messages { totalCount } }'))
    expect(cached(first).task).toMatchObject({
      status: 'RUNNING',
      session: { messages: { nodes: [{ text: 'Hello' }] } },
    })

    await expect.poll(() => api.metric('runwire_subscriptions')).toBe(1)
    await api.cancel(task.id)
    await expect.poll(() => cached(first).task.status).toBe('CANCELLED')
    expect(warn).not.toHaveBeenCalled()
  },
)
