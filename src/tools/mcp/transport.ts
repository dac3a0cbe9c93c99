export const mostMessageBytes = 16 * 1024 * 1024
export const tooLarge = `It sent a message of more than ${mostMessageBytes} bytes.`

export interface TransportOwner {
  /** The transport is of no more use, for a reason that the operator should read. */
  lose(reason: string): void
}
