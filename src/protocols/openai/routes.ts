import { Hono } from 'hono'
import type { Actor } from '../../access/actor.js'
import { type OfferedAgent, readOfferedAgents } from '../../catalog/offered-agents.js'
import { answerWaits } from '../../chats/answer-waits.js'
import { type ChatRequest, converse } from '../../chats/converse.js'
import { Turn } from '../../chats/turn.js'
import { groupBy } from '../../lib/collections.js'
import { badInput, found, RunwireError } from '../../lib/errors.js'
import { canonicalJson } from '../../lib/json.js'
import { cleanText, firstChars } from '../../lib/text.js'
import { readMessages } from '../../sessions/messages/reads.js'
import { reachSession } from '../../sessions/session-reads.js'
import { cancelTask } from '../../sessions/tasks/cancel.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { readUsageOfMessages } from '../../usage/records.js'
import { awaitTurn, callerOf, type Request, readBody, streamTurn } from '../chat-requests.js'
import type { ProtocolCore } from '../core.js'
import { cors } from '../cors.js'
import { latestCalls } from '../function-history.js'
import { answerJson, httpFor, type NodeEnv, only } from '../http.js'
import { Completion, CompletionChunks, errorOf, usageOf } from './completion.js'
import { readRequest } from './request.js'

const modelOf = (id: string, { createdAt }: OfferedAgent) => ({
  id,
  object: 'model',
  created: Math.floor(createdAt.getTime() / 1000),
  owned_by: 'runwire',
})

async function agentNamed({ db }: ProtocolCore, actor: Actor, model: string): Promise<OfferedAgent> {
  const agents = await readOfferedAgents(db, actor, model)
  const byId = agents.find(({ id }) => id === model)
  if (!byId && agents.length > 1)
    throw badInput('model', `names several agents. Give one of their ids: ${agents.map(({ id }) => id).join(', ')}`)
  return found(byId ?? agents[0], `The agent "${firstChars(model, 200)}" was`)
}

/**
 * The task whose calls the history's last messages answer, once it has been given those answers. If the client has
 * gone on, or changed its tools or its schema, that task is cancelled instead.
 */
async function resume(core: ProtocolCore, actor: Actor, { agentId, history, clientTools, outputSchema }: ChatRequest) {
  const answers = latestCalls(history)
  const knownCallIds = answers.map(({ id }) => id)
  const calls = answers.length > 0 ? await readMessages(core.db, actor, knownCallIds) : []
  const taskId = calls.find(({ awaiting }) => awaiting === 'CLIENT_RESULT')?.taskId
  const [task] = taskId ? await readTasks(core.db, actor, [taskId]) : []
  if (task?.agentId !== agentId || task.requesterId !== actor.userId) return undefined
  const session = await reachSession(core.db, actor, task.sessionId)
  const isAlike =
    canonicalJson([session.clientTools ?? [], task.outputSchema]) === canonicalJson([clientTools, outputSchema])
  const given = isAlike && history.at(-1)?.calls ? await answerWaits(core, actor, task.id, answers) : 0
  if (given > 0) return { taskId: task.id, knownCallIds }
  await cancelTask(core, actor, task.id)
  return undefined
}

async function complete(core: ProtocolCore, c: Request): Promise<Response> {
  const caller = await callerOf(core, c)
  const { actor } = caller
  const {
    model,
    messages: history,
    tools,
    tool_choice,
    response_format,
    ...request
  } = readRequest(await readBody(core, c))
  const { id: agentId } = await agentNamed(core, actor, model)
  const clientTools = tool_choice === 'none' ? [] : tools.map((tool) => tool.function)
  const asked: ChatRequest = {
    agentId,
    history,
    clientTools,
    outputSchema: response_format,
    edits: false,
    cuts: 'never',
  }
  // The client would send it again with no key, and repeat the agent's side effects.
  c.env.outgoing.setHeader('x-should-retry', 'false')
  const { taskId, knownCallIds } = (await resume(core, actor, asked)) ?? { taskId: await converse(core, actor, asked) }

  let completion: Completion | undefined
  try {
    const turn = await Turn.open(core, caller, taskId, { knownCallIds, declinesApprovals: true })
    const own = new Completion(turn.task, model)
    completion = own
    const readUsage = async () =>
      actor.isEndUser ? undefined : usageOf(await readUsageOfMessages(core.db, actor, own.responseIds))
    if (request.stream)
      return await streamTurn(
        core,
        c,
        turn,
        new CompletionChunks(own, request.stream_options?.include_usage ? readUsage : undefined),
      )
    await awaitTurn(core, c, turn, (happening) => own.take(happening))
    if (own.failure) throw own.failure
    return answerJson(200, own.whole(await readUsage()))
  } finally {
    // The protocol has no way back to a task, so nobody would read the rest.
    if (!completion?.finishReason && !completion?.failure)
      await cancelTask(core, actor, taskId).catch((err: unknown) =>
        core.log.warn({ err, taskId }, 'A task whose client has left was not cancelled'),
      )
  }
}

/** Serves OpenAI's Chat Completions API, with an agent in the place of a model. */
export const openAiRoutes = (core: ProtocolCore) =>
  new Hono<NodeEnv>()
    .use('/v1/*', cors(core.origins, 'GET, POST'))
    .all('/v1/models', only('GET'), async (c) => {
      const agents = await readOfferedAgents(core.db, (await callerOf(core, c)).actor)
      const byName = groupBy(agents, ({ name }) => name.toLowerCase())
      const idOf = ({ id, name }: OfferedAgent) => (byName.get(name.toLowerCase())?.length === 1 ? name : id)
      return answerJson(200, { object: 'list', data: agents.map((agent) => modelOf(idOf(agent), agent)) })
    })
    .all('/v1/models/:model', only('GET'), async (c) => {
      const model = cleanText(c.req.param('model'))
      return answerJson(200, modelOf(model, await agentNamed(core, (await callerOf(core, c)).actor, model)))
    })
    .all('/v1/chat/completions', only('POST'), (c) => complete(core, c))
    .all('/v1/*', () =>
      Promise.reject(new RunwireError('NOT_FOUND', 'Only /v1/models and /v1/chat/completions are served.')),
    )
    .onError((error) => {
      if (!(error instanceof RunwireError)) throw error
      const { status, headers } = httpFor(error.code, error.details)
      return answerJson(error.code === 'PROVIDER_ERROR' ? 502 : status, errorOf(error), headers)
    })
