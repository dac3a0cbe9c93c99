/** What the writers of all protocols share. Each takes the same calls, stop reasons and usage, so a script suits all. */
export class Reply {
  /** Settles when the connection has closed, from either side. */
  closed: Promise<void>
  usage = { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 }

  /** `seals` holds the signatures that have been issued. */
  constructor(
    readonly request,
    readonly response,
    readonly seals,
    readonly provider,
  ) {
    this.closed = new Promise((resolve) => response.once('close', resolve))
  }

  get isOver() {
    return this.response.writableEnded || this.response.destroyed
  }

  get inputTokens() {
    return this.usage.input_tokens + this.usage.cache_read_input_tokens + this.usage.cache_creation_input_tokens
  }

  write(bytes, type = 'text/event-stream') {
    if (!this.response.headersSent) this.response.writeHead(200, { 'content-type': type })
    this.response.write(bytes)
  }

  /** Plays a recorded stream in small pieces. */
  replay(recording: Buffer) {
    for (let start = 0; start < recording.length; start += 97) this.write(recording.subarray(start, start + 97))
    this.response.end()
  }

  dropConnection() {
    this.response.socket.end()
    this.response.destroyed = true
  }

  errorBody(status, message) {
    return { error: { type: status < 500 ? 'invalid_request_error' : 'server_error', message } }
  }

  /** An object for `message` is sent as the whole body. */
  refuse(status, message, headers = {}) {
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers })
    this.response.end(JSON.stringify(typeof message === 'string' ? this.errorBody(status, message) : message))
  }
}

/** A string stands for the raw text of a call's arguments. */
export const argumentsText = (input) => (typeof input === 'string' ? input : JSON.stringify(input))

/** For a protocol whose arguments are an object: the text as it is if it is one, and else an empty object. */
export function objectText(input) {
  try {
    JSON.parse(argumentsText(input))
    return argumentsText(input)
  } catch {
    return '{}'
  }
}
