import { setTimeout as sleep } from 'node:timers/promises'
import type { TypedDocumentNode } from '@graphql-typed-document-node/core'
import { type FormattedExecutionResult, type GraphQLFormattedError, print } from 'graphql'
import { createClient } from 'graphql-ws'
import WebSocket from 'ws'
import { type ErrorCode, messageOf, RunwireError } from '../lib/errors.js'
import { backoffMs } from '../lib/wait.js'
import { TaskEventsDocument, type TaskEventsSubscription } from './operations.generated.js'

export type TaskEvent = TaskEventsSubscription['taskEvents']

/** With the back-off below, about a minute. */
const mostReconnects = 30

const errorFrom = ({ message, extensions: { code = 'INTERNAL', ...details } = {} }: GraphQLFormattedError) =>
  new RunwireError(code as ErrorCode, message, details as RunwireError['details'])

/** Talks to a server through its public schema alone. */
export class Client {
  private readonly endpoint: string
  private readonly authorization: string

  constructor(
    private readonly url: string,
    token: string,
  ) {
    this.endpoint = `${url.replace(/(\/graphql)?\/*$/, '')}/graphql`
    this.authorization = `Bearer ${token}`
  }

  async request<Data, Variables>(document: TypedDocumentNode<Data, Variables>, variables: Variables): Promise<Data> {
    const result = await fetch(this.endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: this.authorization },
      body: JSON.stringify({ query: print(document), variables }),
    })
      .then((response) => response.json() as Promise<FormattedExecutionResult<Data>>)
      .catch((error: Error) => {
        throw this.unreachable(messageOf(error.cause ?? error))
      })
    if (result.errors?.[0]) throw errorFrom(result.errors[0])
    return result.data as Data
  }

  /** The task's events to its end, with no gap and no repeat, through dropped connections and restarts. */
  async *followTask(taskId: string): AsyncGenerator<TaskEvent> {
    let after = 0
    for (let failures = 0; ; failures++) {
      // graphql-ws would resubscribe from the first cursor, so the retries are made here.
      const socket = createClient({
        url: this.endpoint.replace(/^http/, 'ws'),
        webSocketImpl: WebSocket,
        connectionParams: { authorization: this.authorization },
        retryAttempts: 0,
      })
      try {
        const request = { query: print(TaskEventsDocument), variables: { taskId, after } }
        for await (const { data, errors } of socket.iterate<TaskEventsSubscription>(request)) {
          if (!data) throw errors
          failures = 0
          after = data.taskEvents.sequence
          yield data.taskEvents
        }
        return
      } catch (error) {
        const refusal = Array.isArray(error) ? errorFrom(error[0]) : this.unreachable('the connection was lost')
        if (refusal.code !== 'UNAVAILABLE' || failures >= mostReconnects) throw refusal
        await sleep(backoffMs(failures, 100, 2500))
      } finally {
        await Promise.resolve(socket.dispose()).catch(() => {})
      }
    }
  }

  private unreachable(cause: string): RunwireError {
    return new RunwireError('UNAVAILABLE', `No Runwire server answers at ${this.url} (${cause}).`)
  }
}
