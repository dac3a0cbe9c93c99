import { LRUCache } from 'lru-cache'
import { ProviderError } from './provider.js'

/** Whether to send a field. Asking declares it as sent, with the words by which a refusal would name it. */
export type MaySend = (field: string, namedBy: RegExp) => boolean

/** For building a request again. */
export const allBut =
  (left: readonly string[]): MaySend =>
  (field) =>
    !left.includes(field)

/** Learns which optional fields a model refuses, where no list of models says. It forgets them after a while. */
export class OptionalFields {
  private readonly refused = new LRUCache<string, string[]>({ max: 1000, ttl: 3_600_000 })

  /** Calls again without each field that a refusal names. That is remembered only once a call has gone through. */
  async call<Result>(
    model: string,
    response: { quirks: string[] },
    send: (maySend: MaySend) => Promise<Result>,
  ): Promise<Result> {
    const known = this.refused.get(model) ?? []
    for (let without = known; ; ) {
      response.quirks = without
      const sent = new Map<string, RegExp>()
      try {
        const result = await send((field, namedBy) => !without.includes(field) && Boolean(sent.set(field, namedBy)))
        if (without !== known) this.refused.set(model, without)
        return result
      } catch (error) {
        const isBad =
          error instanceof ProviderError && [400, 422].includes(error.status ?? 0) && error.remedy !== 'shorten'
        const [blamed] = (isBad && [...sent].find(([, namedBy]) => namedBy.test(error.message))) || []
        if (!blamed) throw error
        without = [...without, blamed]
      }
    }
  }
}
