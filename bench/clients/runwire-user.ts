import { once } from 'node:events'
import WebSocket from 'ws'
import { promptFor } from '../servers/delta-text.js'
import { Reply } from './reply.ts'

const fields = '__typename sequence ... on TextDelta { text } ... on TaskFinished { task { status } }'
const sendMessage = 'mutation ($input: SendMessageInput!) { sendMessage(input: $input) { task { id } } }'
const taskEvents = `subscription ($id: ID!) { taskEvents(taskId: $id) { ${fields} } }`
const sessionEvents = `subscription ($id: ID!) { sessionEvents(sessionId: $id) { ${fields} } }`

function deliver(reply, event) {
  if (event.__typename === 'TextDelta') reply.add(event.text)
  if (event.__typename === 'DraftDiscarded') reply.discard()
  if (event.__typename !== 'TaskFinished') return
  if (event.task.status === 'COMPLETED') reply.end()
  else reply.fail(new Error(`The task ended as ${event.task.status}.`))
}

/** One socket that speaks graphql-ws by hand, which takes less CPU than the library and lets it stop reading. */
export class RunwireUser {
  #operations = new Map()
  #lastId = 0

  static async connect({ url, token }, agentId) {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws')
    await once(socket, 'open')
    socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } }))
    await once(socket, 'message')
    return new RunwireUser(socket, agentId)
  }

  constructor(
    readonly socket,
    readonly agentId,
  ) {
    socket.on('message', (data) => {
      const { id, type, payload } = JSON.parse(data)
      const operation = this.#operations.get(id)
      if (type === 'complete') this.#operations.delete(id)
      else if (type === 'next' && !payload.errors) operation.next(payload.data)
      else operation.fail(new Error(JSON.stringify(payload)))
    })
    socket.on('close', (code) => {
      for (const { fail } of this.#operations.values()) fail(new Error(`The socket closed with ${code}.`))
    })
  }

  /** The data of the operation's first field. */
  request(query, variables = {}) {
    return new Promise((resolve, reject) =>
      this.#start(query, variables, (data) => resolve(Object.values(data)[0]), reject),
    )
  }

  async send(order, sessionId?) {
    const target = sessionId ? { sessionId } : { agentId: this.agentId }
    const text = promptFor(order)
    return (await this.request(sendMessage, { input: { ...target, text } })).task.id
  }

  /** Sends a message, to a new session unless one is given, and follows its task. */
  async ask(order, sessionId?) {
    const reply = new Reply(order)
    const id = await this.send(order, sessionId)
    this.#start(taskEvents, { id }, (data) => deliver(reply, data.taskEvents), reply.fail)
    return reply.done
  }

  /** Follows a session for as long as the socket lasts. Call the result before each turn, for that turn's reply. */
  follow(id) {
    let reply: Reply | undefined
    this.#start(
      sessionEvents,
      { id },
      (data) => reply && deliver(reply, data.sessionEvents),
      (error) => reply?.fail(error),
    )
    return (order) => {
      reply = new Reply(order)
      return reply
    }
  }

  close() {
    this.socket.removeAllListeners('message').removeAllListeners('close').terminate()
  }

  #start(query, variables, next, fail) {
    const id = String(++this.#lastId)
    this.#operations.set(id, { next, fail })
    this.socket.send(JSON.stringify({ id, type: 'subscribe', payload: { query, variables } }))
  }
}
