import type { Transform } from 'node:stream'
import { StringDecoder } from 'node:string_decoder'
import { createBrotliDecompress, createUnzip } from 'node:zlib'
import { chunks } from '../lib/collections.js'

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
/** These are not sent on to another server. */
const credentials = ['authorization', 'proxy-authorization', 'cookie', 'host']
/** For a gateway that compresses though it was asked not to. */
const decompressors = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
])

/** undici gives names and values in turn. */
const fieldsOf = (raw: Buffer[]) =>
  Array.from(chunks(raw, 2), ([name, value]): [string, string] => [
    String(name).toLowerCase(),
    value?.toString('latin1') ?? '',
  ])

function postOnce(dispatcher: Dispatcher, { url, headers, body, signal }: Post, read: (text: string) => void) {
  return new Promise<Declined | undefined>((resolve, reject) => {
    signal.throwIfAborted()
    const decoder = new StringDecoder()
    let isFirst = true
    let declined: Declined | undefined
    let decompressor: Transform | undefined
    let close: ((reason: unknown) => void) | undefined
    function take(bytes: Buffer) {
      const decoded = decoder.write(bytes)
      const text = isFirst ? decoded.replace(/^\uFEFF/, '') : decoded
      isFirst &&= !decoded
      if (!declined) read(text)
      else if (declined.text.length < mostRefusalChars) declined.text += text
    }
    function finish() {
      signal.removeEventListener('abort', abort)
      resolve(declined)
    }
    function fail(error: unknown) {
      signal.removeEventListener('abort', abort)
      decompressor?.destroy()
      reject(error)
    }
    function giveUp(error: unknown) {
      fail(error)
      close?.(error)
    }
    const abort = () => giveUp(signal.reason)
    signal.addEventListener('abort', abort)
    const handler = {
      onConnect(given: typeof close) {
        close = given
        if (signal.aborted) abort()
      },
      onHeaders(status: number, raw: Buffer[]) {
        const fields = fieldsOf(raw)
        if (status >= 300) declined = { status, headers: new Headers(fields), text: '' }
        const [, encoding] = fields.find(([name]) => name === 'content-encoding') ?? []
        if (encoding) decompressor = decompressors.get(encoding.toLowerCase())?.()
        decompressor?.forEach(take).then(finish, giveUp)
        return true
      },
      // If this throws, undici closes the connection and reports the error.
      onData(bytes: Buffer) {
        if (decompressor) decompressor.write(bytes)
        else take(bytes)
        return true
      },
      onComplete: () => (decompressor ? decompressor.end() : finish()),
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
    const isSameServer = url.origin === request.url.origin
    const headers = Object.entries(request.headers).filter(([name]) => isSameServer || !credentials.includes(name))
    request = { ...request, url, headers: Object.fromEntries(headers) }
  }
}
