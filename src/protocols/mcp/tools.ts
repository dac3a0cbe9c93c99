import type { CallToolResult, McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Actor } from '../../access/actor.js'
import type { OfferedAgent } from '../../catalog/offered-agents.js'
import { labelOf, readSourcesOfTask } from '../../chats/sources.js'
import { searchKnowledge } from '../../knowledge/search.js'
import { groupBy } from '../../lib/collections.js'
import { errorCodes, found, notFound, RunwireError } from '../../lib/errors.js'
import { longestQuery } from '../../search/query.js'
import { taskErrorFor } from '../../sessions/redaction.js'
import { reachSession } from '../../sessions/session-reads.js'
import type { Task } from '../../sessions/tables.js'
import { awaitTask } from '../../sessions/tasks/await-task.js'
import { cancelTask } from '../../sessions/tasks/cancel.js'
import { sendMessage } from '../../sessions/tasks/submit.js'
import type { ProtocolCore } from '../core.js'

export interface Host {
  core: ProtocolCore
  actor: Actor
  agents: OfferedAgent[]
  keyOf(requestId: string | number): string | undefined
  /** Aborts when the connection closes. */
  left: AbortSignal
  leavingCancels: boolean
}

/** Clients give up on a call after 60 seconds. */
const longestWait = 50
const waitSeconds = z.number().min(0).max(longestWait).default(longestWait).describe('How long to wait for the answer.')

const askInput = z.object({
  message: z.string().describe('What to ask of the agent.'),
  sessionId: z.string().optional().describe('From an earlier result, to carry that conversation on.'),
  waitSeconds,
})
const taskInput = z.object({ taskId: z.string() })
const waitInput = taskInput.extend({ waitSeconds })
const searchInput = z.object({
  query: z.string().max(longestQuery).describe('Key words, or a question in plain words.'),
  workspaceId: z.string().optional().describe('Only for a token that spans several workspaces.'),
})
const taskOutput = z.object({ taskId: z.string(), sessionId: z.string(), status: z.string(), text: z.string() })

const textBlock = (text: string) => ({ type: 'text' as const, text })

/** Hosts put their own prefix before a tool's name, and models take 64 characters in all. */
function toolNames(agents: readonly OfferedAgent[]): [string, OfferedAgent][] {
  const slugOf = ({ name }: OfferedAgent) =>
    (
      name
        .normalize('NFKD')
        .toLowerCase()
        .match(/[a-z0-9]+/g) ?? []
    )
      .join('_')
      .slice(0, 30)
  return [...groupBy(agents, slugOf)].flatMap(([slug, group]) =>
    group.map((agent): [string, OfferedAgent] => [
      `ask_${slug}${slug && group.length === 1 ? '' : `_${agent.id.slice(-8)}`}`,
      agent,
    ]),
  )
}

function textOf(actor: Actor, task: Task): string {
  const error = taskErrorFor(actor, task)
  if (error) return `The task failed. ${error.code}: ${error.message}`
  if (task.status === 'COMPLETED') return task.result ?? ''
  if (task.status === 'CANCELLED') return 'The task was cancelled.'
  if (!task.awaitsInput) return 'The agent is still at work. Call get_task with the taskId for its answer.'
  return 'The task waits for input that you cannot give, such as an approval in the Runwire console. Tell the user, and call get_task once it has been given.'
}

/** Only the final text is given, so a draft never shows. */
async function resultOf({ db }: ProtocolCore, actor: Actor, task: Task): Promise<CallToolResult> {
  const sources = task.status === 'COMPLETED' ? await readSourcesOfTask(db, task) : []
  const links = sources.map((source) => ({
    type: 'resource_link' as const,
    uri: source.url ?? `runwire:source/${encodeURIComponent(source.id)}`,
    name: labelOf(source),
    description: source.quote,
  }))
  const ids = { taskId: task.id, sessionId: task.sessionId, status: task.status }
  const text = textOf(actor, task)
  const isError = task.status === 'FAILED' || task.status === 'CANCELLED'
  return {
    content: [textBlock(text), textBlock(JSON.stringify(ids)), ...links],
    structuredContent: { ...ids, text },
    isError,
  }
}

/** There is no tool that approves: the calling model must not decide what a person is to. */
export function addTools(server: McpServer, { core, actor, agents, keyOf, left, leavingCancels }: Host): void {
  // The SDK would pass the text of any error on to the caller.
  const guarded = (work: Promise<CallToolResult>) =>
    work.catch((err: unknown): CallToolResult => {
      if (err instanceof RunwireError) return { content: [textBlock(`${err.code}: ${err.message}`)], isError: true }
      core.log.error({ err }, 'A request hit an internal error')
      return { content: [textBlock(errorCodes.INTERNAL)], isError: true }
    })
  const wait = async (taskId: string, seconds: number) =>
    found(await awaitTask(core, actor, taskId, seconds, AbortSignal.any([left, core.draining])), 'Task')

  async function ask(agentId: string, input: z.output<typeof askInput>, idempotencyKey: string | undefined) {
    const { message: text, sessionId } = input
    if (sessionId && (await reachSession(core.db, actor, sessionId)).agentId !== agentId) throw notFound('Session')
    const to = sessionId ? { sessionId } : { agentId }
    const { id } = await sendMessage(core, actor, { ...to, text, idempotencyKey, whenBusy: 'INTERRUPT' })
    const task = await wait(id, input.waitSeconds)
    return resultOf(core, actor, left.aborted && leavingCancels ? await cancelTask(core, actor, id) : task)
  }

  async function search({ query, workspaceId }: z.output<typeof searchInput>): Promise<CallToolResult> {
    const hits = await searchKnowledge(core, actor, { query, workspaceId, first: 5 })
    const passages = hits.map(({ doc: { key, title, url }, heading, text, page }) => ({
      key,
      title,
      url: url ?? undefined,
      heading,
      page: page ?? undefined,
      text,
    }))
    return { content: [textBlock(passages.length > 0 ? JSON.stringify(passages) : 'No document matches.')] }
  }

  for (const [name, agent] of actor.token.readOnly ? [] : toolNames(agents)) {
    const description =
      `Sends a message to the agent "${agent.name}", and gives its answer. ${agent.description}`.trim()
    server.registerTool(
      name,
      { title: agent.name, description, inputSchema: askInput, outputSchema: taskOutput },
      (input, { mcpReq }) => guarded(ask(agent.id, input, keyOf(mcpReq.id))),
    )
  }
  const readOnly = { annotations: { readOnlyHint: true } }
  server.registerTool(
    'get_task',
    {
      description: "Waits for an agent's unfinished task, and gives its answer.",
      inputSchema: waitInput,
      outputSchema: taskOutput,
      ...readOnly,
    },
    (input) => guarded(wait(input.taskId, input.waitSeconds).then((task) => resultOf(core, actor, task))),
  )
  server.registerTool(
    'cancel_task',
    { description: "Stops an agent's unfinished task.", inputSchema: taskInput, outputSchema: taskOutput },
    ({ taskId }) =>
      guarded(
        cancelTask(core, actor, taskId).then(async (task) => ({
          ...(await resultOf(core, actor, task)),
          isError: false,
        })),
      ),
  )
  if (actor.isEndUser) return
  server.registerTool(
    'search_knowledge',
    {
      description: "Searches the workspace's documents, and gives the best passages.",
      inputSchema: searchInput,
      ...readOnly,
    },
    (input) => guarded(search(input)),
  )
}
