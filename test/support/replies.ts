import { gate } from './stand-in/stand-in.ts'

/** A reply that the test writes and ends itself. `begun` gives the writer once the model has been called. */
export function byHand() {
  const { open, opened } = gate()
  const script = (reply) => {
    open(reply)
    return reply.closed
  }
  return Object.assign(script, { begun: opened })
}
/** A reply that makes these calls, each a name and its arguments. */
export const calling =
  (...list) =>
  (reply) => {
    for (const [name, input] of list) reply.call(name, input)
  }
