import { messageOf, RunwireError } from '../lib/errors.js'

/** A token, or a function that gets one. The function is called at first, and again when the server refuses the last. */
export type TokenSource = string | (() => string | Promise<string>)

export class Credentials {
  private asked: Promise<string> | undefined
  private latest: string | undefined

  constructor(private readonly source: TokenSource) {}

  /** A source that fails is taken to be away, as a server would be, unless it throws a RunwireError of its own. */
  current(): Promise<string> {
    const { source } = this
    this.asked ??= Promise.resolve()
      .then(() => (typeof source === 'string' ? source : source()))
      .then(
        (token) => {
          this.latest = token
          return token
        },
        (cause: unknown) => {
          this.asked = undefined
          if (cause instanceof RunwireError) throw cause
          throw new RunwireError('UNAVAILABLE', `No token could be had: ${messageOf(cause)}`, {}, { cause })
        },
      )
    return this.asked
  }

  /** Gives whether there is another token to try. Those who were refused together share one renewal. */
  async replace(refused: string): Promise<boolean> {
    if (this.latest === refused) {
      this.asked = undefined
      this.latest = undefined
    }
    return (await this.current()) !== refused
  }
}
