/** Reads no faster than its lines are taken. Each byte is copied once, and the last line needs no end. */
export async function* linesOf(
  stream: AsyncIterable<Buffer>,
  mostBytes: number,
  tooLong: string,
): AsyncGenerator<string> {
  const parts: Buffer[] = []
  let bytes = 0
  for await (const chunk of stream) {
    for (let start = 0; start < chunk.length; ) {
      const afterNewline = chunk.indexOf('\n', start) + 1
      const part = chunk.subarray(start, afterNewline || chunk.length)
      start += part.length
      bytes += part.length
      parts.push(part)
      if (bytes > mostBytes) throw new Error(tooLong)
      if (!afterNewline) continue
      bytes = 0
      yield Buffer.concat(parts.splice(0)).toString()
    }
  }
  if (bytes > 0) yield Buffer.concat(parts).toString()
}
