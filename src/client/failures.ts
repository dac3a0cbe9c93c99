import type { GraphQLFormattedError } from 'graphql'
import { type ErrorCode, RunwireError } from '../lib/errors.js'

export const errorFrom = ({ message, extensions: { code = 'INTERNAL', ...details } = {} }: GraphQLFormattedError) =>
  new RunwireError(code as ErrorCode, message, details as RunwireError['details'])

export const unreachable = (url: string, cause: string) =>
  new RunwireError('UNAVAILABLE', `No Runwire server answers at ${url} (${cause}).`)
