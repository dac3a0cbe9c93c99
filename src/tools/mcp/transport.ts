import { quoteLargeNumbers } from '../../lib/exact-json.js'

export const mostMessageBytes = 16 * 1024 * 1024
export const tooLarge = `It sent a message of more than ${mostMessageBytes} bytes.`

export interface TransportOwner {
  /** The transport is of no more use, for a reason that the operator should read. */
  lose(reason: string): void
}

/** The SDK would round a large number in a tool's result. In a list of tools, such a number has to stay one. */
export const withDigitsKept = (json: string) => (/"structuredContent"\s*:/.test(json) ? quoteLargeNumbers(json) : json)
