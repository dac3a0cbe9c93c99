import { SendMessageRequest, StreamResponse, Task } from '@a2a-js/sdk'
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client'
import { HttpAgent } from '@ag-ui/client'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import * as ai from 'ai'
import OpenAI from 'openai'
import { onTestFinished, vi } from 'vitest'
import { png } from '../../support/images.ts'

// The official client of each protocol, for a caller with a `url` and a `token`.

export const headersOf = ({ token }) => ({ authorization: `Bearer ${token}` })
export const until = (isSo) => vi.waitUntil(isSo, { timeout: 30_000, interval: 10 })
export const imageOf = (width) => `data:image/png;base64,${png(width, 1).toString('base64')}`
export const pick = { name: 'pick', description: 'Lets the user pick a colour.', inputSchema: { type: 'object' } }

export const post = (caller, path, body, headers = {}) =>
  fetch(caller.url + path, {
    method: 'POST',
    headers: { ...headersOf(caller), 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })

/** The class behind `useChat`, with its state in memory. */
export function uiChat(caller, agentId, { sdk = ai, headers = {}, body = {}, messages = [], ...init } = {}) {
  const api = `${caller.url}/agents/${agentId}/ai-sdk`
  const state = {
    messages,
    status: 'ready',
    pushMessage: (message) => state.messages.push(structuredClone(message)),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
    snapshot: structuredClone.bind(),
  }
  const all = { ...headersOf(caller), ...headers }
  const chat = new sdk.AbstractChat({
    state,
    transport: new sdk.DefaultChatTransport({ api, headers: all, body }),
    sendAutomaticallyWhen: (now) =>
      sdk.lastAssistantMessageIsCompleteWithApprovalResponses(now) ||
      sdk.lastAssistantMessageIsCompleteWithToolCalls(now),
    ...init,
  })
  const shown = () =>
    chat.messages.map(({ parts }) => parts.map((part) => (part.type === 'text' ? part.text : '')).join(''))
  return Object.assign(chat, {
    shown,
    shows: (text) => until(() => shown().at(-1) === text),
    settlesOn: (text) => until(() => shown().at(-1) === text && chat.status === 'ready'),
    tools: () => chat.lastMessage.parts.filter(sdk.isToolUIPart),
    stored: async () => (await fetch(`${api}/${chat.id}/messages`, { headers: all })).json(),
    cancel: async () => (await post(caller, `/agents/${agentId}/ai-sdk/${chat.id}/stop`)).json(),
  })
}

export function agUi(caller, agentId, init = {}) {
  const agent = new HttpAgent({ url: `${caller.url}/agents/${agentId}/ag-ui`, headers: headersOf(caller), ...init })
  const events = []
  agent.subscribe({ onEvent: ({ event }) => void events.push(event) })
  const shown = () => agent.messages.flatMap(({ role, content }) => (content ? `${role}: ${content}` : []))
  return Object.assign(agent, {
    events,
    shown,
    shows: (text) => until(() => shown().at(-1) === `assistant: ${text}`),
    say(content, parameters?) {
      agent.addMessage({ id: crypto.randomUUID(), role: 'user', content })
      return agent.runAgent(parameters)
    },
  })
}

/** It takes and gives the protocol's JSON. */
export async function a2a(caller, agentId, ending = '') {
  const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init?.headers, ...headersOf(caller) } })
  const client = await new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  }).createFromUrl(`${caller.url}/agents/${agentId}/a2a${ending}`)
  const requestOf = (parts, message = {}, rest = {}) =>
    SendMessageRequest.fromJSON({
      message: {
        messageId: crypto.randomUUID(),
        role: 'ROLE_USER',
        parts: typeof parts === 'string' ? [{ text: parts }] : parts,
        ...message,
      },
      ...rest,
    })
  function follow(updates) {
    const seen = { text: '', states: [], task: undefined }
    seen.ended = (async () => {
      for await (const update of updates) {
        const { task, statusUpdate, artifactUpdate } = StreamResponse.toJSON(update)
        seen.task ??= task
        if (artifactUpdate) seen.text = (artifactUpdate.append ? seen.text : '') + artifactUpdate.artifact.parts[0].text
        else seen.states.push((task ?? statusUpdate).status.state)
        if (task) seen.text = answerOf(task) ?? ''
      }
    })()
    return seen
  }
  return {
    client,
    send: async (...given) => Task.toJSON(await client.sendMessage(requestOf(...given))),
    stream: (...given) => follow(client.sendMessageStream(requestOf(...given))),
    subscribe: (id) => follow(client.resubscribeTask({ id })),
    get: async (id) => Task.toJSON(await client.getTask({ id })),
    cancel: async (id) => Task.toJSON(await client.cancelTask({ id })),
  }
}

export const answerOf = (task) => task.artifacts?.[0].parts[0].text

export const openAi = ({ url, token }) => new OpenAI({ baseURL: `${url}/v1`, apiKey: token })

export async function mcp(caller, revision?) {
  const client = new Client(
    { name: 'test', version: '1' },
    revision && { versionNegotiation: { mode: { pin: revision } } },
  )
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${caller.url}/mcp`), { requestInit: { headers: headersOf(caller) } }),
  )
  onTestFinished(() => client.close())
  return Object.assign(client, {
    call: (name, input, options?) => client.callTool({ name, arguments: input }, options),
  })
}
