// What the provider's stand-in and the clients agree on: a prompt orders a stream, and each delta says when it left.

/** Microseconds on a clock that all processes of the machine share. */
export const nowUs = () => Number(process.hrtime.bigint() / 1000n)

export const defaultWidth = 16

/** `rate` is deltas a second, and 0 is as fast as they are read. `width` is the characters in each. */
export const promptFor = ({ deltas, rate = 0, width = defaultWidth }) => `Send ${deltas} of ${width} at ${rate}.`

export function orderIn(prompt) {
  const match = prompt.match(/^Send (\d+) of (\d+) at (\d+)\./)
  return match && { deltas: Number(match[1]), width: Number(match[2]), rate: Number(match[3]) }
}

export const writeDelta = (index, width) => `${index.toString(36)} ${nowUs().toString(36)} `.padEnd(width, '.')

export function readDelta(text) {
  const [index, sentAt] = text.split(' ', 2)
  return { index: Number.parseInt(index, 36), sentAt: Number.parseInt(sentAt, 36) }
}
