import { z } from 'zod'
import type { Standing } from '../../access/actor.js'
import type { Caller } from '../../access/caller.js'
import { type Answer, answerWaits } from '../../chats/answer-waits.js'
import { findChat } from '../../chats/chats.js'
import { converse } from '../../chats/converse.js'
import { type TaskView, Turn } from '../../chats/turn.js'
import type { Database } from '../../db/database.js'
import { countRows, readPages } from '../../db/paging.js'
import { badInput, notFound } from '../../lib/errors.js'
import { label, parseInput } from '../../lib/input.js'
import { isPlainObject } from '../../lib/json.js'
import { sha256 } from '../../lib/secrets.js'
import { textOrJson } from '../../lib/text.js'
import { readMessages } from '../../sessions/messages/reads.js'
import type { TaskStatus } from '../../sessions/tables.js'
import { cancelTask } from '../../sessions/tasks/cancel.js'
import { agentTasks, hasEnded } from '../../sessions/tasks/reads.js'
import { awaitTurn, type Request, streamTurn } from '../chat-requests.js'
import type { ProtocolCore } from '../core.js'
import { A2aError, type RpcId } from './rpc.js'
import { A2aTask, inputRequired, states, TaskUpdates } from './tasks.js'

/** One JSON-RPC request, from a caller who has reached the agent. */
export interface Call {
  core: ProtocolCore
  c: Request
  caller: Caller
  standing: Standing
  agentId: string
  id: RpcId
  params: unknown
  /** For what is answered in one piece. */
  db: Database
}

/** Protobuf writes a text that is not set as an empty one. */
const optionalId = z.preprocess((given) => given || undefined, label.optional())
const historyLength = z.int().min(0).optional()

const part = z.union(
  [
    z.object({ text: z.string() }),
    z
      .object({ raw: z.string(), filename: z.string().optional(), mediaType: z.string().optional() })
      .transform(({ raw, filename, mediaType }) => ({ file: { data: raw, name: filename, mediaType } })),
    z.object({ url: z.string() }).transform(({ url }) => ({ file: { data: url } })),
    z.object({ data: z.json() }),
  ],
  'must have text, raw, url or data',
)

const sendParams = z.object({
  message: z.object({
    messageId: label,
    contextId: optionalId,
    taskId: optionalId,
    role: z.literal(['ROLE_USER', 1]),
    parts: z.array(part).min(1),
  }),
  configuration: z
    .object({
      returnImmediately: z.boolean().optional(),
      historyLength,
      taskPushNotificationConfig: z.unknown().optional(),
    })
    .default({}),
  metadata: z.object({ clientTools: z.unknown().optional(), pageContext: z.string().optional() }).default({}),
})

const answerPart = z
  .object({
    toolUseId: z.string(),
    approved: z.boolean().optional(),
    reason: z.string().optional(),
    output: z.unknown().optional(),
    error: z.string().optional(),
  })
  .transform(({ toolUseId: id, approved, reason, output, error }): Answer => {
    if (approved !== undefined) return { id, decision: { approved, reason } }
    if (error !== undefined) return { id, result: { text: error, isError: true } }
    return output === undefined ? { id } : { id, result: { text: textOrJson(output), isError: false } }
  })

const taskParams = z.object({ id: z.string(), historyLength })

const listParams = z.object({
  contextId: optionalId,
  status: z
    .enum([
      'TASK_STATE_UNSPECIFIED',
      'TASK_STATE_REJECTED',
      'TASK_STATE_AUTH_REQUIRED',
      inputRequired,
      ...Object.values(states),
    ])
    .optional(),
  pageSize: z.int().min(1).max(100).default(50),
  pageToken: z.string().optional(),
  historyLength,
  statusTimestampAfter: z.iso.datetime({ offset: true }).optional(),
  includeArtifacts: z.boolean().default(false),
})

async function openTurn({ core, caller, agentId }: Call, taskId: string): Promise<Turn> {
  const turn = await Turn.open(core, caller, taskId)
  if (turn.task.agentId !== agentId) throw notFound('Task')
  return turn
}

async function asItIs({ db }: Call, turn: Turn): Promise<A2aTask> {
  const task = new A2aTask(turn.task)
  for (const happening of await turn.soFar(db)) task.take(happening)
  return task
}

function refuseIfEnded({ status }: TaskView): void {
  if (hasEnded(status))
    throw new A2aError('UNSUPPORTED_OPERATION', 'The task has ended. Send a message with its contextId alone.')
}

async function answerTask(call: Call, taskId: string, { contextId, parts }: z.output<typeof sendParams>['message']) {
  const { task } = await openTurn(call, taskId)
  if (contextId && ![task.chatId, task.sessionId].includes(contextId))
    throw badInput('message.contextId', "is not the task's")
  const data = parts.flatMap((one) =>
    'data' in one && isPlainObject(one.data) && 'toolUseId' in one.data ? [one.data] : [],
  )
  const answers = parseInput(z.array(answerPart), data)
  const named = await readMessages(
    call.db,
    call.caller.actor,
    answers.map(({ id }) => id),
  )
  const isRepeat = named.length > 0 && named.every((one) => one.taskId === taskId && one.awaiting === null)
  if (isRepeat) return taskId
  refuseIfEnded(task)
  if ((await answerWaits(call.core, call.caller.actor, taskId, answers)) > 0) return taskId
  throw badInput('message.parts', 'must answer a call that the task waits for. To say something else, leave taskId out')
}

async function accept(call: Call) {
  const { message, configuration, metadata } = parseInput(sendParams, call.params)
  if (configuration.taskPushNotificationConfig) return noPushes()
  const { messageId: id, parts } = message
  const start = () => {
    const text = parts
      .flatMap((one) => ('text' in one ? one.text : 'data' in one ? JSON.stringify(one.data) : []))
      .join('\n')
    const files = parts.flatMap((one) => ('file' in one ? one.file : []))
    // So that a first message which is sent twice starts one conversation.
    const chatId = message.contextId ?? `ctx-${sha256(JSON.stringify([id, text, files])).slice(0, 32)}`
    const history = [{ id, role: 'user' as const, text, files }]
    return converse(call.core, call.caller.actor, {
      agentId: call.agentId,
      chatId,
      history,
      edits: false,
      cuts: 'never',
      ...metadata,
    })
  }
  const taskId = await (message.taskId ? answerTask(call, message.taskId, message) : start())
  return { turn: await openTurn(call, taskId), ...configuration }
}

const stream = (call: Call, turn: Turn) =>
  streamTurn(call.core, call.c, turn, new TaskUpdates(call.id, new A2aTask(turn.task)))

function noPushes(): never {
  throw new A2aError(
    'PUSH_NOTIFICATION_NOT_SUPPORTED',
    "There are no push notifications. Use the workspace's webhooks.",
  )
}

function statusesIn(state: string | undefined): TaskStatus[] | undefined {
  if (state === undefined || state === 'TASK_STATE_UNSPECIFIED') return undefined
  if (state === inputRequired) return ['WAITING']
  return (Object.keys(states) as TaskStatus[]).filter((status) => status !== 'WAITING' && states[status] === state)
}

/** Each gives its result, or a stream. */
export const methods: Record<string, (call: Call) => Promise<object>> = {
  async SendMessage(call) {
    const { turn, returnImmediately, historyLength } = await accept(call)
    if (returnImmediately) return { task: (await asItIs(call, turn)).show({ historyLength }) }
    const task = new A2aTask(turn.task)
    await awaitTurn(call.core, call.c, turn, (happening) => task.take(happening))
    return { task: task.show({ historyLength }) }
  },

  SendStreamingMessage: async (call) => stream(call, (await accept(call)).turn),

  async SubscribeToTask(call) {
    const turn = await openTurn(call, parseInput(taskParams, call.params).id)
    refuseIfEnded(turn.task)
    return stream(call, turn)
  },

  async GetTask(call) {
    const { id, historyLength } = parseInput(taskParams, call.params)
    return (await asItIs(call, await openTurn(call, id))).show({ historyLength })
  },

  async CancelTask(call) {
    const { task } = await openTurn(call, parseInput(taskParams, call.params).id)
    const { status } = await cancelTask(call.core, call.caller.actor, task.id)
    if (status !== 'CANCELLED') throw new A2aError('TASK_NOT_CANCELABLE', 'The task has ended.')
    return (await asItIs(call, await openTurn(call, task.id))).show()
  },

  async ListTasks(call) {
    const { db, caller, standing, agentId } = call
    const {
      contextId: chatId,
      status,
      pageSize,
      pageToken,
      statusTimestampAfter: after,
      ...shown
    } = parseInput(listParams, call.params ?? {})
    const sessionId = chatId && ((await findChat(db, caller.actor, { agentId, chatId })) ?? chatId)
    const listing = agentTasks(standing, {
      sessionId,
      status: statusesIn(status),
      updatedSince: after ? new Date(after) : null,
    })
    const [[page], [totalSize]] = await Promise.all([
      readPages(db, listing, [agentId], { first: pageSize, after: pageToken || null }),
      countRows(db, listing, [agentId]),
    ])
    const tasks = []
    for (const { node } of page?.edges ?? [])
      tasks.push((await asItIs(call, await openTurn(call, node.id))).show(shown))
    return { tasks, nextPageToken: (page?.hasNextPage && page.edges.at(-1)?.cursor) || '', pageSize, totalSize }
  },

  GetExtendedAgentCard() {
    throw new A2aError('UNSUPPORTED_OPERATION', 'There is no extended card.')
  },
  CreateTaskPushNotificationConfig: noPushes,
  GetTaskPushNotificationConfig: noPushes,
  ListTaskPushNotificationConfigs: noPushes,
  DeleteTaskPushNotificationConfig: noPushes,
}
