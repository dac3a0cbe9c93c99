import { gate } from '../../support/stand-in/stand-in.ts'

/** A reply that the test writes and ends itself. `begun` gives the writer once the model has been called. */
export function byHand() {
  const { open, opened } = gate()
  const script = (reply) => {
    open(reply)
    return reply.closed
  }
  return Object.assign(script, { begun: opened })
}
