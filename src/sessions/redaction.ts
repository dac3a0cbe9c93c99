import type { Actor } from '../access/actor.js'
import { errorCodes } from '../lib/errors.js'
import type { Task } from './tables.js'

// What a provider or a tool says of a failure may name hosts, paths and accounts. Every surface hides it from end users.

export const toolFailed = 'The tool failed.'

export const toolTextFor = (actor: Actor, { thrown }: { thrown?: true }, text: string) =>
  thrown && actor.isEndUser ? toolFailed : text

const meanings = {
  ...errorCodes,
  BUDGET_EXCEEDED: 'A spending limit has been reached.',
  LIMIT_EXCEEDED: 'The task is past a limit. Its message may be too long for the model.',
}

export const taskErrorFor = (
  actor: Actor,
  { errorCode: code, errorMessage }: Pick<Task, 'errorCode' | 'errorMessage'>,
) => code && { code, message: (actor.isEndUser ? null : errorMessage) ?? meanings[code] }
