import { createClient } from 'graphql-ws'
import WebSocket from 'ws'

export const taskFields = 'id status result stopReason error { code message } session { id }'

const messageFields = `__typename id sequence
  ... on UserMessage { text }
  ... on AssistantMessage { text stopReason content { __typename ... on TextBlock { text } ... on ThinkingBlock { text } } }
  ... on ToolUse { toolName input }
  ... on ToolResult { output error toolUse { id } }`

/** Only what never changes, so that two readings of one log are equal. */
export const eventFields = `__typename sequence taskId createdAt
  ... on TextDelta { messageId text }
  ... on ThinkingDelta { messageId text }
  ... on DraftDiscarded { messageId reason }
  ... on MessageAdded { message { ${messageFields} } }
  ... on MessagesRemoved { messageIds }
  ... on ContextCompacted { tokensBefore tokensAfter }
  ... on RunStarted { run { number } }
  ... on ToolCallStarted { toolUse { id toolName } }
  ... on ToolCallFinished { toolUse { id toolName } isError preview }
  ... on InputRequested { toolUses { id toolName input } }
  ... on ToolUseDecided { approved }
  ... on TaskFinished { task { ${taskFields} } }`

export const typesOf = (items) => items.map((item) => item.__typename)
export const textOf = (events) => events.map((event) => (event.__typename === 'TextDelta' ? event.text : '')).join('')

/** A subscription on a socket of its own, which does not reconnect. */
class Stream {
  events = []
  /** Settles with undefined on completion, the errors of a refusal, or the socket's close event. */
  ended: Promise<unknown>
  #over = false
  #wakers = []
  #client

  constructor({ url, token }, query, variables) {
    this.#client = createClient({
      url: `${url.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: token ? { authorization: `Bearer ${token}` } : {},
      retryAttempts: 0,
    })
    this.ended = new Promise((resolve) => {
      const next = ({ data, errors }) => {
        this.events.push(errors ? { __typename: 'Errors', errors } : Object.values(data)[0])
        this.#wake()
      }
      this.#client.subscribe({ query, variables }, { next, error: resolve, complete: resolve })
    }).finally(() => {
      this.#over = true
      this.#wake()
    })
  }

  /** The first event, past or coming, of this type or for which the function holds. */
  async until(wanted) {
    const matches = typeof wanted === 'string' ? (event) => event.__typename === wanted : wanted
    for (let index = 0; ; index++) {
      while (index >= this.events.length) {
        if (this.#over) throw new Error(`The stream ended before ${wanted}: ${JSON.stringify(await this.ended)}`)
        await new Promise((resolve) => this.#wakers.push(resolve))
      }
      if (matches(this.events[index])) return this.events[index]
    }
  }

  untilText(text) {
    return this.until(() => textOf(this.events).includes(text))
  }

  /** All the events, once the stream has completed. */
  async all() {
    const failure = await this.ended
    if (failure) throw new Error(`The stream failed: ${JSON.stringify(failure)}`)
    return this.events
  }

  close() {
    return Promise.resolve(this.#client.dispose()).catch(() => {})
  }

  #wake() {
    for (const wake of this.#wakers.splice(0)) wake()
  }
}

let agentCount = 0

/** A client of one server, with one token. */
export class Api {
  constructor(
    public url,
    readonly token,
    readonly streams = [],
  ) {}

  as(token) {
    return new Api(this.url, token, this.streams)
  }

  post(body, headers = {}) {
    return fetch(`${this.url}/graphql`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...headers,
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    })
  }

  async raw(query, variables = {}) {
    return (await this.post({ query, variables })).json()
  }

  /** The data of the operation's first field. An error is thrown with its extensions as properties. */
  async gql(query, variables = {}) {
    const { data, errors } = await this.raw(query, variables)
    if (errors) throw Object.assign(new Error(errors[0].message), errors[0].extensions)
    return Object.values(data)[0]
  }

  /** Calls a mutation whose arguments are `input`, with an `id` if one is given. */
  mutate(name, input, fields, id?) {
    const type = `${name[0].toUpperCase()}${name.slice(1)}Input!`
    const idArgument = id === undefined ? '' : `id: ${JSON.stringify(id)},`
    return this.gql(`mutation ($input: ${type}) { ${name}(${idArgument} input: $input) { ${fields} } }`, { input })
  }

  remove(name, id) {
    return this.gql(`mutation ($id: ID!) { ${name}(id: $id) { deletedId } }`, { id })
  }

  /** Reads one object by a look-up such as `task` or `session`. */
  read(kind, id, fields) {
    return this.gql(`query ($id: ID!) { ${kind}(id: $id) { ${fields} } }`, { id })
  }

  async createAgent(input = {}) {
    return (await this.mutate('createAgent', { name: `Agent ${++agentCount}`, ...input }, 'agent { id }')).agent.id
  }

  updateAgent(id, input, fields = 'id') {
    return this.mutate('updateAgent', input, `agent { ${fields} }`, id)
  }

  async createSkill(input) {
    return (await this.mutate('createSkill', { description: 'A skill.', content: 'Body.', ...input }, 'skill { id }'))
      .skill.id
  }

  async createSession(input) {
    return (await this.mutate('createSession', input, 'session { id }')).session.id
  }

  async send(input) {
    return (await this.mutate('sendMessage', { text: 'Hello', ...input }, `task { ${taskFields} }`)).task
  }

  /** Sends a message, and gives its task once that has ended or waits. */
  turn(input) {
    return this.send({ waitSeconds: 50, ...input })
  }

  async createTask(input) {
    return (await this.mutate('createTask', { prompt: 'Work', ...input }, `task { ${taskFields} }`)).task
  }

  /** The task once it has ended or waits. */
  settled(id, fields = taskFields) {
    return this.gql(`query ($id: ID!) { task(id: $id, waitSeconds: 50) { ${fields} } }`, { id })
  }

  async cancel(id) {
    return (await this.gql(`mutation ($id: ID!) { cancelTask(id: $id) { task { ${taskFields} } } }`, { id })).task
  }

  async retry(id) {
    return (await this.gql(`mutation ($id: ID!) { retryTask(id: $id) { task { ${taskFields} } } }`, { id })).task
  }

  decide(toolUseId, approved, reason?) {
    return this.mutate('decideToolUse', { toolUseId, approved, reason }, 'toolUse { status }')
  }

  submit(toolUseId, result) {
    return this.mutate('submitToolResult', { toolUseId, ...result }, 'toolUse { status }')
  }

  /** The outputs and errors of the session's calls, in the order that they ended. */
  async results(sessionId) {
    return (await this.messages(sessionId)).flatMap(({ output, error }) => output ?? error ?? [])
  }

  async messages(sessionId, fields = messageFields) {
    return (await this.read('session', sessionId, `messages(first: 200) { nodes { ${fields} } }`)).messages.nodes
  }

  async storedEvents(sessionId) {
    const events = []
    for (;;) {
      const after = events.at(-1)?.sequence ?? 0
      const page = (await this.read('session', sessionId, `events(after: ${after}, first: 1000) { ${eventFields} }`))
        .events
      events.push(...page)
      if (page.length < 1000) return events
    }
  }

  subscribe(query, variables = {}) {
    const stream = new Stream(this, query, variables)
    this.streams.push(stream)
    return stream
  }

  followTask(id, after = 0, fields = eventFields) {
    return this.subscribe(
      `subscription ($id: ID!, $after: Int) { taskEvents(taskId: $id, after: $after) { ${fields} } }`,
      { id, after },
    )
  }

  followSession(id, after = 0, fields = eventFields) {
    const query = `subscription ($id: ID!, $after: Int) { sessionEvents(sessionId: $id, after: $after) { ${fields} } }`
    return this.subscribe(query, { id, after })
  }

  async metric(name) {
    const text = await (
      await fetch(`${this.url}/metrics`, { headers: { authorization: `Bearer ${this.token}` } })
    ).text()
    return Number(
      text
        .split('\n')
        .find((line) => line.startsWith(`${name} `))
        ?.split(' ')[1],
    )
  }

  closeStreams() {
    return Promise.all(this.streams.splice(0).map((stream) => stream.close()))
  }
}
