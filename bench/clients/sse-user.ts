import { Agent, request } from 'node:http'
import { promptFor } from '../servers/delta-text.js'
import { Reply } from './reply.ts'

/** A user of a server that answers a POST with server-sent events. It keeps its connection between requests. */
export function sseUser(url, { path = '/', bodyFor = (prompt) => ({ prompt }), textIn = (event) => event.text } = {}) {
  const agent = new Agent({ keepAlive: true })
  return {
    ask(order) {
      const reply = new Reply(order)
      const options = { agent, method: 'POST', headers: { 'content-type': 'application/json' } }
      const read = (response) => {
        if (response.statusCode !== 200) reply.fail(new Error(`${url}${path} answered ${response.statusCode}.`))
        let rest = ''
        response.setEncoding('utf8').on('data', (chunk) => {
          const lines = (rest + chunk).split('\n')
          rest = lines.pop()
          for (const line of lines) {
            const text = line.startsWith('data: {') && textIn(JSON.parse(line.slice('data: '.length)))
            if (text) reply.add(text)
          }
        })
        response.on('end', () => reply.end()).on('error', reply.fail)
      }
      request(url + path, options, read)
        .on('error', reply.fail)
        .end(JSON.stringify(bodyFor(promptFor(order))))
      return reply.done
    },
    close: () => agent.destroy(),
  }
}
