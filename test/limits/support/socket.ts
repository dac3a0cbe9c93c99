import { once } from 'node:events'
import WebSocket from 'ws'

export const dial = ({ url }, options = {}) =>
  new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', options)

/** One socket for many operations. `ask` gives an operation's first result, or `closed` if the socket closes first. */
export async function openSocket(api, options = {}) {
  const socket = dial(api, options)
  await once(socket, 'open')
  socket.on('error', () => {})
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${api.token}` } }))
  await once(socket, 'message')
  const closed = new Promise((resolve) => socket.on('close', (code, reason) => resolve({ code, reason: `${reason}` })))
  const waiting = []
  socket.on('message', (data) => {
    const { id, type, payload } = JSON.parse(data)
    waiting[id]?.(type === 'error' ? { errors: payload } : payload)
  })
  api.streams.push({ close: () => socket.terminate() })
  return {
    ask(query, variables = {}) {
      const answer = new Promise((resolve) => waiting.push(resolve))
      socket.send(JSON.stringify({ id: `${waiting.length - 1}`, type: 'subscribe', payload: { query, variables } }))
      return Promise.race([answer, closed])
    },
  }
}
