import { onTestFinished, vi } from 'vitest'
import { useRunwire } from '../../support/runwire.ts'
import { deliveriesOf, startReceiver } from './receiver.ts'

export const eventually = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 25 })

export function useWebhooks(env) {
  const runwire = useRunwire({ env })
  return Object.assign(runwire, {
    /** A receiver with a webhook, both of which last for one test. `input` may be a function of the receiver. */
    async receiver(input = {}, answer = undefined) {
      const receiver = await startReceiver(answer)
      await receiver.register(runwire.api, typeof input === 'function' ? input(receiver) : input)
      onTestFinished(async () => {
        await runwire.api.raw(`mutation { deleteWebhook(id: "${receiver.id}") { deletedId } }`)
        receiver.close()
      })
      return receiver
    },

    /** The receiver's newest delivery, once it has had this many attempts. */
    attempted: (receiver, attempts = 1) =>
      eventually(async () => {
        const [newest] = await deliveriesOf(runwire.api, receiver)
        return newest?.attempts >= attempts && newest
      }),
  })
}
