import type { IncomingMessage } from 'node:http'
import { badInput } from '../lib/errors.js'
import { isPlainObject, tryParseJson } from '../lib/json.js'
import type { Limit, Limits } from '../lib/limit.js'
import { ValueCounter } from '../lib/value-counter.js'

export function readBytes(request: IncomingMessage, bytes: Limit, values?: Limit): Promise<Buffer> {
  const checkSize = (size: number) => bytes.check(size, 'The size of the request in bytes')
  return new Promise((resolve, reject) => {
    checkSize(Number(request.headers['content-length'] ?? 0))
    const counter = new ValueCounter()
    const chunks: Buffer[] = []
    let size = 0
    const take = (chunk: Buffer) => {
      try {
        size += chunk.length
        checkSize(size)
        if (values) counter.add(chunk)
        values?.check(counter.count, 'The number of JSON values in the request')
        chunks.push(chunk)
      } catch (error) {
        // The rest flows past unread, so that the client gets to read the refusal.
        request.off('data', take)
        chunks.length = 0
        reject(error)
      }
    }
    const cutShort = () => reject(badInput('body', 'ended before it was complete'))
    if (request.destroyed) cutShort()
    request
      .on('data', take)
      .on('error', cutShort)
      .on('end', () => resolve(Buffer.concat(chunks)))
  })
}

export async function readJsonBody(request: IncomingMessage, limits: Limits): Promise<Record<string, unknown>> {
  const body = tryParseJson(
    new TextDecoder().decode(await readBytes(request, limits.requestBytes, limits.requestValues)),
  )
  if (!isPlainObject(body)) throw badInput('body', 'must be one JSON object')
  return body
}
