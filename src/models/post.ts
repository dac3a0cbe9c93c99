import { StringDecoder } from 'node:string_decoder'

// Model calls use the connections of Node's fetch without fetch itself, whose request objects and web streams would take
// a fifth of a streaming node's CPU.

export interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean
}

/** Where Node's fetch keeps its connections, and an application its proxy. It is there once `Headers` has been used. */
const globalDispatcher = () => Reflect.get(globalThis, Symbol.for('undici.globalDispatcher.1')) as Dispatcher

/** It gives up after `idleMs` without a byte, and not after Node's 300 s. */
export const dispatcherFor = (idleMs: number): Dispatcher => ({
  dispatch: (options, handler) =>
    globalDispatcher().dispatch({ ...options, headersTimeout: idleMs, bodyTimeout: idleMs }, handler),
})

export interface Post {
  url: URL
  headers: Record<string, string>
  body: string
  signal: AbortSignal
}

export interface Declined {
  status: number
  headers: Headers
  text: string
}

const mostRefusalChars = 100_000
const mostRedirects = 5

function headersOf(raw: Buffer[]): Headers {
  const headers = new Headers()
  for (let index = 0; index < raw.length; index += 2)
    headers.append(String(raw[index]), raw[index + 1]?.toString('latin1') ?? '')
  return headers
}

function postOnce(dispatcher: Dispatcher, { url, headers, body, signal }: Post, read: (text: string) => void) {
  return new Promise<Declined | undefined>((resolve, reject) => {
    signal.throwIfAborted()
    const decoder = new StringDecoder()
    let declined: Declined | undefined
    let close: ((reason: unknown) => void) | undefined
    const fail = (error: unknown) => {
      signal.removeEventListener('abort', abort)
      reject(error)
    }
    function abort() {
      fail(signal.reason)
      close?.(signal.reason)
    }
    signal.addEventListener('abort', abort)
    const handler = {
      onConnect(given: typeof close) {
        close = given
        if (signal.aborted) abort()
      },
      onHeaders(status: number, raw: Buffer[]) {
        if (status >= 300) declined = { status, headers: headersOf(raw), text: '' }
        return true
      },
      // If this throws, undici closes the connection and reports the error.
      onData(bytes: Buffer) {
        if (!declined) read(decoder.write(bytes))
        else if (declined.text.length < mostRefusalChars) declined.text += decoder.write(bytes)
        return true
      },
      onComplete() {
        signal.removeEventListener('abort', abort)
        resolve(declined)
      },
      onError: fail,
    }
    dispatcher.dispatch({ origin: url.origin, path: url.pathname + url.search, method: 'POST', headers, body }, handler)
  })
}

/** Hands the text of a good answer to `read` as it comes, and gives any other. It follows redirects as fetch does. */
export async function post(dispatcher: Dispatcher, first: Post, read: (text: string) => void) {
  for (let [request, redirects] = [first, 0]; ; redirects++) {
    const declined = await postOnce(dispatcher, request, read)
    const location = declined && [307, 308].includes(declined.status) && declined.headers.get('location')
    if (!location || redirects === mostRedirects) return declined
    const url = new URL(location, request.url)
    const { authorization: _token, ...rest } = request.headers
    request = { ...request, url, headers: url.origin === request.url.origin ? request.headers : rest }
  }
}
