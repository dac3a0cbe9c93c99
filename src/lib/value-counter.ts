const [quote, backslash, comma, bracket, brace] = Buffer.from('"\\,[{')

/** Counts the values of a JSON text as it arrives. Millions of tiny ones would take seconds and gigabytes to parse. */
export class ValueCounter {
  count = 0
  private inString = false
  private escaped = false

  add(chunk: Buffer): void {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index]
      if (this.escaped) this.escaped = false
      else if (byte === quote) this.inString = !this.inString
      else if (this.inString) this.escaped = byte === backslash
      else if (byte === comma || byte === bracket || byte === brace) this.count++
    }
  }
}
