import type { TypedDocumentNode } from '@graphql-typed-document-node/core'
import { type FormattedExecutionResult, print } from 'graphql'
import type { Client as Socket } from 'graphql-ws/client'
import { badInput, hasCode, messageOf } from '../lib/errors.js'
import { Credentials, type TokenSource } from './credentials.js'
import { errorFrom, unreachable } from './failures.js'
import { type EventFragment, SessionEventsDocument, TaskEventsDocument } from './operations.generated.js'
import { type Patience, Retries } from './retries.js'
import { openSocket } from './socket.js'

export type SessionEvent = EventFragment

/** An operation as text, or as a document that carries its types. */
export type Operation<Data, Variables> = string | TypedDocumentNode<Data, Variables>

export interface UploadedFile {
  id: string
  name: string
  mediaType: string
  bytes: number
  url: string
}

export interface FollowOptions extends Patience {
  /** The last sequence already seen. Default: 0, for all. */
  after?: number
}

export interface SubscribeOptions extends Patience {
  /** Called before each new try. What happened meanwhile is missed, so query again. */
  onRestart?(): void
}

const textOf = <Data, Variables>(operation: Operation<Data, Variables>) =>
  typeof operation === 'string' ? operation : print(operation)

/** Talks to a server through its public schema alone. Every failure is a RunwireError, or the reason of an abort. */
export class Client {
  private readonly endpoint: string
  private readonly credentials: Credentials
  private socket: { token: string; opened: Promise<Socket> } | undefined
  private readonly watchers = new Set<(connected: boolean) => void>()

  /** `url` is the server's, with or without `/graphql`. */
  constructor(
    private readonly url: string,
    token: TokenSource,
  ) {
    if (!/^https?:\/\//.test(url)) throw badInput('url', "must be the server's address, from http:// or https:// on")
    if (typeof token !== 'string' && typeof token !== 'function')
      throw badInput('token', 'must be a string or a function')
    this.endpoint = `${url.replace(/(\/graphql)?\/*$/, '')}/graphql`
    this.credentials = new Credentials(token)
  }

  /** A query or a mutation, over HTTP. It is sent again only with a new token, after the old one was refused. */
  async request<Data = Record<string, unknown>, Variables = Record<string, unknown>>(
    operation: Operation<Data, Variables>,
    variables?: NoInfer<Variables>,
    { signal }: Pick<Patience, 'signal'> = {},
  ): Promise<Data> {
    const body = JSON.stringify({ query: textOf(operation), variables })
    const token = await this.credentials.current()
    let result = await this.post<Data>(body, token, signal)
    // With `data`, a part of the operation has run.
    const refused = result.errors?.[0]?.extensions?.code === 'UNAUTHENTICATED' && !('data' in result)
    if (refused && (await this.credentials.replace(token)))
      result = await this.post(body, await this.credentials.current(), signal)
    if (result.errors?.[0]) throw errorFrom(result.errors[0])
    return result.data as Data
  }

  /** Stores a file in a workspace, or in that of a session. Sending the same file again gives the same id. */
  async upload(file: File, where: { workspaceId?: string; sessionId?: string } = {}): Promise<UploadedFile> {
    const query = new URLSearchParams(Object.entries({ name: file.name, ...where }).filter(([, value]) => value))
    const send = (token: string) =>
      fetch(this.endpoint.replace(/graphql$/, `files?${query}`), {
        method: 'POST',
        headers: { authorization: `Bearer ${token}` },
        body: file,
      }).catch((cause: unknown) => {
        throw unreachable(this.url, messageOf(cause))
      })
    const token = await this.credentials.current()
    let response = await send(token)
    if (response.status === 401 && (await this.credentials.replace(token)))
      response = await send(await this.credentials.current())
    // A proxy may answer in the server's place.
    const fallback = {
      code: response.status === 413 ? 'LIMIT_EXCEEDED' : 'UNAVAILABLE',
      message: `The upload was answered with ${response.status}.`,
    }
    const body = (await response.json().catch(() => fallback)) as UploadedFile & typeof fallback
    if (response.ok && body.id) return body
    const { message, ...extensions } = body
    throw errorFrom({ message: message.replace(/^file:/, file.name), extensions })
  }

  /** A session's events with no gap and no repeat, through dropped connections, restarts and new tokens. */
  sessionEvents(id: string, options: FollowOptions = {}): AsyncGenerator<SessionEvent> {
    return this.follow(SessionEventsDocument, id, options)
  }

  /** The same for one task, up to its TaskFinished. */
  taskEvents(id: string, options: FollowOptions = {}): AsyncGenerator<SessionEvent> {
    return this.follow(TaskEventsDocument, id, options)
  }

  /** Any subscription, made again whenever it breaks off. Variables given as a function are read for each try. */
  async *subscribe<Data = Record<string, unknown>, Variables = Record<string, unknown>>(
    operation: Operation<Data, Variables>,
    variables?: NoInfer<Variables | (() => Variables)>,
    options: SubscribeOptions = {},
  ): AsyncGenerator<Data> {
    const { signal, onRestart } = options
    const retries = new Retries(options)
    for (let refusals = 0, tries = 0; !signal?.aborted; tries++) {
      let token: string | undefined
      const began = Date.now()
      try {
        token = await this.credentials.current()
        if (tries > 0) onRestart?.()
        const given = variables instanceof Function ? variables() : variables
        for await (const data of this.subscribeOnce<Data>(
          textOf(operation),
          given as Record<string, unknown>,
          token,
          signal,
        )) {
          retries.succeeded()
          refusals = 0
          yield data
        }
        return
      } catch (error) {
        // A subscription that was quiet for a while had been accepted.
        if (Date.now() - began > 1000) refusals = 0
        if (Date.now() - began > 30_000) retries.succeeded()
        await this.recover(error, token, hasCode(error, 'UNAUTHENTICATED') ? refusals++ : 0, retries).catch(
          (final: unknown) => {
            if (!signal?.aborted) throw final
          },
        )
      }
    }
  }

  /** Tells when subscriptions lose their connection, and when they have one again. Gives the function that stops it. */
  onConnection(watcher: (connected: boolean) => void): () => void {
    this.watchers.add(watcher)
    return () => void this.watchers.delete(watcher)
  }

  private async *follow(
    operation: Operation<{ event: SessionEvent }, { id: string; after?: number | null }>,
    id: string,
    options: FollowOptions,
  ) {
    let { after = 0 } = options
    for await (const { event } of this.subscribe(operation, () => ({ id, after }), options)) {
      // After a close with code 1000, graphql-ws resubscribes by itself, from the cursor that it was given.
      if (event.sequence <= after) continue
      after = event.sequence
      yield event
    }
  }

  private async recover(error: unknown, token: string | undefined, refusals: number, retries: Retries): Promise<void> {
    if (hasCode(error, 'RESYNC_REQUIRED')) return retries.waitOut(unreachable(this.url, messageOf(error)))
    if (!hasCode(error, 'UNAUTHENTICATED') || token === undefined || refusals > 0) return retries.waitOut(error)
    const replaced = await this.credentials
      .replace(token)
      .catch((failure: unknown) => retries.waitOut(failure).then(() => true))
    if (!replaced) throw error
  }

  private async *subscribeOnce<Data>(
    query: string,
    variables: Record<string, unknown>,
    token: string,
    signal?: AbortSignal,
  ) {
    // The server reads a socket's token for each operation, so a new token needs a new socket.
    if (this.socket?.token !== token) {
      const tell = (connected: boolean) => {
        if (this.socket?.token === token) for (const watcher of this.watchers) watcher(connected)
      }
      this.socket = { token, opened: openSocket(this.endpoint.replace(/^http/, 'ws'), token, tell) }
    }
    const socket = await this.socket.opened
    if (signal?.aborted) return
    const results = socket.iterate<Data>({ query, variables })
    const stop = () => void results.return?.()
    signal?.addEventListener('abort', stop)
    try {
      for await (const { data, errors } of results) {
        if (errors) throw errors
        if (!signal?.aborted) yield data as Data
      }
    } catch (error) {
      if (Array.isArray(error)) throw errorFrom(error[0])
      throw unreachable(this.url, 'the connection was lost')
    } finally {
      signal?.removeEventListener('abort', stop)
      // After a lost connection, graphql-ws would count the operation as open, and never close its next socket.
      stop()
    }
  }

  private async post<Data>(body: string, token: string, signal?: AbortSignal): Promise<FormattedExecutionResult<Data>> {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` }
    try {
      const response = await fetch(this.endpoint, { method: 'POST', headers, body, signal })
      const result = (await response.json().catch(() => ({}))) as FormattedExecutionResult<Data>
      if (result.data || result.errors) return result
      throw new Error(`status ${response.status}, with no GraphQL result`)
    } catch (error) {
      signal?.throwIfAborted()
      throw unreachable(this.url, messageOf((error as Error).cause ?? error))
    }
  }
}
