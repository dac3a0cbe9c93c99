import type { IncomingMessage, ServerResponse } from 'node:http'
import { GraphQLError } from 'graphql'
import { createYoga, type GraphQLParams, type Plugin } from 'graphql-yoga'
import type { Origins } from '../access/origins.js'
import { type ApiCore, Context } from '../graphql/context.js'
import type { Documents } from '../graphql/documents.js'
import { publicError } from '../graphql/errors.js'
import { prepare, run, subscribe } from '../graphql/operation.js'
import { Subscription } from '../graphql/subscription.js'
import { badInput, type ErrorCode, RunwireError } from '../lib/errors.js'
import { httpFor } from '../protocols/http.js'
import { readJsonBody } from '../protocols/request-body.js'
import { graphiqlPage } from './graphiql.js'

interface ServerContext {
  req: IncomingMessage
  res: ServerResponse
  caller?: Context
}

/** The codes that are not about the operation, and so keep their own status. */
const ofTheRequest: unknown[] = ['UNAUTHENTICATED', 'RATE_LIMITED', 'UNAVAILABLE', 'INTERNAL'] satisfies ErrorCode[]

const withHttp = (error: GraphQLError, http: object) => {
  error.extensions.http = http
  return error
}

/** An error that refuses the whole request, with the status and the headers that HTTP has for it. */
function refusal(error: GraphQLError): GraphQLError {
  const { code, ...details } = error.extensions as RunwireError['details']
  if (ofTheRequest.includes(code)) return withHttp(error, httpFor(code as ErrorCode, details))
  // `spec` makes it a 200 for a client that accepts only application/json, as GraphQL over HTTP asks.
  return withHttp(error, { status: 400, spec: true })
}

/** Server-sent events have no error frame, so a failure is the stream's last result. */
function endingInErrors(subscription: Subscription): AsyncIterableIterator<object> {
  return {
    next: () => subscription.next().catch((error: GraphQLError) => ({ done: false, value: { errors: [error] } })),
    return: () => subscription.return(),
    [Symbol.asyncIterator]() {
      return this
    },
  }
}

/** Yoga speaks HTTP and SSE. Operations themselves take the same path as those from a WebSocket. */
export function createGraphqlHandler(core: ApiCore, documents: Documents, origins: Origins) {
  const { log, limits } = core

  async function readBody(request: IncomingMessage, isJson: boolean): Promise<GraphQLParams> {
    if (isJson) return readJsonBody(request, limits)
    throw withHttp(new GraphQLError('A POST must have the content type application/json.'), { status: 415 })
  }

  const operations: Plugin<object, ServerContext> = {
    // Before the body is read, so that a caller without a token costs next to nothing.
    async onRequestParse({ request, serverContext, setRequestParser }) {
      const { headers } = serverContext.req
      serverContext.caller = await Context.open(core, headers.authorization, serverContext.res, headers).catch(
        (error: unknown) => {
          throw refusal(publicError(error, log))
        },
      )
      const isJson = /^application\/(graphql\+)?json\b/i.test(request.headers.get('content-type') ?? '')
      if (request.method === 'POST') setRequestParser(() => readBody(serverContext.req, isJson))
    },
    onParams({ setParamsHandler }) {
      setParamsHandler(async ({ params, request, context }) => {
        const { caller, res } = context as unknown as Required<ServerContext>
        const operation = prepare(documents, { ...params, query: params.query ?? '' }, caller)
        if (Array.isArray(operation)) return { errors: operation.map(refusal) }
        if (operation.type === 'mutation' && request.method === 'GET') {
          const error = publicError(badInput('query', 'a mutation must be sent by POST'), log)
          return { errors: [withHttp(error, { status: 405, headers: { allow: 'POST' } })] }
        }
        if (operation.type !== 'subscription') {
          const result = await run(operation)
          return 'data' in result ? result : { errors: result.errors?.map(refusal) }
        }
        const result = await subscribe(operation)
        if (!(result instanceof Subscription)) return result
        if (res.destroyed) void result.return()
        res.once('close', () => void result.return())
        return endingInErrors(result)
      })
    },
  }

  /** For what is thrown before an operation runs. Yoga's own refusals get Runwire's codes. */
  function translate(error: unknown): GraphQLError {
    if (error instanceof RunwireError) return withHttp(publicError(error, log), httpFor(error.code, error.details))
    if (!(error instanceof GraphQLError)) return refusal(publicError(error, log))
    const { http = { status: 400 }, code } = error.extensions as { http?: object; code?: string }
    return ofTheRequest.includes(code) ? error : withHttp(publicError(new GraphQLError(error.message), log, true), http)
  }

  return createYoga<ServerContext>({
    plugins: [operations],
    maskedErrors: { maskError: translate },
    maxRequestBodySize: false,
    renderGraphiQL: graphiqlPage,
    parserAndValidationCache: false,
    landingPage: false,
    multipart: false,
    logging: false,
    cors: (request) => origins.corsFor(request.headers.get('origin')),
  })
}
