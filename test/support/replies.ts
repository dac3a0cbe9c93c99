/** A reply that makes these calls, each a name and its arguments. */
export const calling =
  (...list) =>
  (reply) => {
    for (const [name, input] of list) reply.call(name, input)
  }
