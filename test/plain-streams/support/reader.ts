import { EventSource } from 'eventsource'
import { onTestFinished, vi } from 'vitest'

export const eventually = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 10 })

export const streamUrl = ({ url }, sessionId, query = {}) =>
  `${url}/sessions/${sessionId}/stream?${new URLSearchParams(query)}`

export const request = (api, sessionId, query = {}, headers = {}) =>
  fetch(streamUrl(api, sessionId, query), {
    headers: { ...(api.token && { authorization: `Bearer ${api.token}` }), ...headers },
  })

/** The frames in a stream's text, each with its own bytes and its `id`, if it has one. */
const framesIn = (text) =>
  [...text.matchAll(/^data: ([^\n]*)\n(?:id: (\d+)\n)?\n/gm)].map(([bytes, json, id]) => ({
    bytes,
    id: id && Number(id),
    data: JSON.parse(json),
  }))

/** Reads until `mark` has come, and hangs up. */
export async function readUntil(response, mark) {
  let text = ''
  let recent = ''
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    text += piece
    recent = recent.slice(-mark.length) + piece
    if (recent.includes(mark)) return text
  }
  throw new Error(`The stream ended early, with ${response.status}: ${text.slice(-300)}`)
}

export const framesThrough = async (response, sequence) => framesIn(await readUntil(response, `\nid: ${sequence}\n\n`))

/** The stored log of a session whose last event has a frame. */
export async function replay(api, sessionId, query = {}, headers = {}) {
  const { lastSequence } = await api.read('session', sessionId, 'lastSequence')
  return framesThrough(await request(api, sessionId, query, headers), lastSequence)
}

export const claudeLines = async (api, sessionId) =>
  (await replay(api, sessionId, { format: 'claude' })).map(({ data }) => data)

/** A real EventSource. With a `token` it sends a header, which a browser's cannot. */
export function listen(url, token?) {
  const withToken = (input, init) =>
    fetch(input, { ...init, headers: { ...init.headers, authorization: `Bearer ${token}` } })
  const source = new EventSource(url, token ? { fetch: withToken } : {})
  const heard = {
    frames: [],
    opens: 0,
    errors: 0,
    until: (matches) => eventually(() => heard.frames.find(matches)),
    /** The status that made it give up. */
    stopped: new Promise((resolve) => {
      source.onerror = ({ code }) => {
        heard.errors++
        if (source.readyState === source.CLOSED) resolve(code)
      }
    }),
    close: () => source.close(),
  }
  source.onopen = () => heard.opens++
  source.onmessage = ({ data }) => heard.frames.push(JSON.parse(data))
  onTestFinished(heard.close)
  return heard
}

/** What a line is, such as `result` or `content_block_start text`. */
export function kindOf({ type, event, message }) {
  const detail = event?.content_block?.type ?? event?.delta?.type ?? message?.content[0].type
  return [event?.type ?? type, detail].filter(Boolean).join(' ')
}
