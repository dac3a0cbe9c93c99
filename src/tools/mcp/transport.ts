import { quoteLargeNumbers } from '../../lib/exact-json.js'

export const mostMessageBytes = 16 * 1024 * 1024
export const tooLarge = `It sent a message of more than ${mostMessageBytes} bytes.`

export interface TransportOwner {
  /** The transport is of no more use, for a reason that the operator should read. */
  lose(reason: string): void
}

/** The access tokens of one OAuth grant. Each method throws if the grant has ended. */
export interface AccessTokens {
  current(): Promise<string>
  /** The server has refused this one. */
  renew(refused: string): Promise<string>
  /** The server has answered that the grant lacks this scope. */
  want(scope: string): Promise<void>
}

/** The SDK would round a large number in a tool's result. In a list of tools, such a number has to stay one. */
export const withDigitsKept = (json: string) => (/"structuredContent"\s*:/.test(json) ? quoteLargeNumbers(json) : json)
