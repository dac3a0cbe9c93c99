import type { Context } from 'hono'
import { z } from 'zod'
import { acceptCaller } from '../access/caller.js'
import type { Happening } from '../chats/happenings.js'
import type { Turn } from '../chats/turn.js'
import { badInput, type RunwireError } from '../lib/errors.js'
import { label, parseInput } from '../lib/input.js'
import { cleanDeep, isPlainObject, isTooDeep, type JsonObject, maxJsonDepth, tryParseJson } from '../lib/json.js'
import { isBlank } from '../lib/text.js'
import type { ProtocolCore } from './core.js'
import type { NodeEnv } from './http.js'
import { readJsonBody } from './request-body.js'

// What the routes of the chat protocols have in common.

export type Request = Context<NodeEnv>

export const agentPath = '/agents/:agentId{\\w+}'

export const callerOf = (core: ProtocolCore, { req }: Request) =>
  acceptCaller(core, req.header('authorization'), req.header())

/** The agent and the chat that a route names. */
export const addressOf = ({ req }: Request) =>
  parseInput(z.object({ agentId: z.string(), chatId: label }), cleanDeep(req.param()))

/** With its text made storable. */
export async function readBody(core: ProtocolCore, { env }: Request) {
  const body = await readJsonBody(env.incoming, core.limits)
  if (isTooDeep(body)) throw badInput('body', `is nested more than ${maxJsonDepth} deep`)
  return cleanDeep(body)
}

/** For a list of which only some kinds are read: the others are passed over, and a known kind must be whole. */
export const someOf = <Item extends z.ZodType>(item: Item, isRead: (type: string) => boolean) =>
  z
    .array(
      z.preprocess(
        (given) => (isPlainObject(given) && typeof given.type === 'string' && !isRead(given.type) ? undefined : given),
        item.optional(),
      ),
    )
    .transform((items) => items.filter((one) => one !== undefined))

/** A model's arguments in a client's history need not be an object, nor even JSON. */
export function argumentsIn(given: unknown): JsonObject {
  const value = typeof given === 'string' ? tryParseJson(given) : given
  return isPlainObject(value) && !isTooDeep(value) ? cleanDeep(value as JsonObject) : {}
}

/** A function as OpenAI's API and AG-UI declare one, read as a client tool. */
export const declaredFunction = z
  .object({
    name: z.string(),
    description: z.string().nullish(),
    parameters: z.record(z.string(), z.unknown()).nullish(),
  })
  .transform(({ name, description, parameters }) => ({
    name,
    description: description && !isBlank(description) ? description : name,
    inputSchema: { type: 'object', ...parameters },
  }))

export const asEvents = (frames: readonly object[]) =>
  frames.map((frame) => `data: ${JSON.stringify(frame)}\n\n`).join('')

/** One protocol's words for one stream. */
export interface Translator {
  /** Gives server-sent events. The first batch is what had happened before the stream began. */
  translate(batch: Happening[]): string | Promise<string>
  /** Ends the stream with a refusal, such as a token's expiry. */
  refuse(error: RunwireError): string
  /** Ends the stream before the task has ended or asked. */
  hasGivenUp?: boolean
}

/** Streams a turn. A stream that cannot finish breaks its connection, so that no client takes it for whole. */
export function streamTurn(core: ProtocolCore, { env }: Request, turn: Turn, translator: Translator) {
  const following = turn.follow()
  return core.streams.send(env.outgoing, turn.caller, following, {
    opening: ':\n\n',
    // Node's fetch takes a broken connection for the end of the body, if it was told that the connection would close.
    headers: { connection: 'keep-alive' },
    cutShort: (error) => error && translator.refuse(error),
    async *texts(signal) {
      for await (const batch of following.batches(signal)) {
        const text = await translator.translate(batch)
        if (text) yield text
        if (translator.hasGivenUp) return
      }
    },
  })
}

/** Gives `take` every happening, until the task ends, asks, or waits for someone's approval, which may take days. */
export function awaitTurn(core: ProtocolCore, { env }: Request, turn: Turn, take: (happening: Happening) => void) {
  const following = turn.follow()
  return core.streams.wait(env.outgoing, turn.caller, following, async (signal) => {
    for await (const batch of following.batches(signal)) {
      for (const happening of batch) take(happening)
      if (batch.at(-1)?.type === 'waits') return
    }
  })
}
