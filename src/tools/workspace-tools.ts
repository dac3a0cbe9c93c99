import { z } from 'zod'
import { workspaceAgents } from '../catalog/agent-reads.js'
import { type Listing, largestPageSize, type Page, type PageArgs, readPages } from '../db/paging.js'
import { notFound } from '../lib/errors.js'
import { firstChars } from '../lib/text.js'
import type { Task } from '../sessions/tables.js'
import { type TaskFilter, workspaceTasks } from '../sessions/tasks/reads.js'
import { builtIn, notForEndUsers, type ToolContext } from './tool.js'

const after = z.string().optional().describe('The `next` of an earlier answer, to read on from there.')
const statuses = ['QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING', 'COMPLETED', 'FAILED', 'CANCELLED'] as const

const standingOf = ({ core, actor, assignment }: ToolContext) => actor.enter(core.db, assignment.task.workspaceId)

async function readPage<Row>({ core, assignment }: ToolContext, listing: Listing<Row>, args: PageArgs) {
  const [{ edges, hasNextPage }] = (await readPages(core.db, listing, [assignment.task.workspaceId], args)) as [
    Page<Row>,
  ]
  return { rows: edges.map(({ node }) => node), next: hasNextPage ? edges.at(-1)?.cursor : undefined }
}

async function readTaskPage(context: ToolContext, filter: TaskFilter, args: PageArgs) {
  const sharedWith = context.assignment.task.sessionId
  return readPage(context, workspaceTasks(await standingOf(context), { ...filter, sharedWith }), args)
}

const outline = ({ id, agentId, status, issueKey, createdAt }: Task) => ({ id, agentId, status, issueKey, createdAt })

export const listAgents = builtIn({
  name: 'list_agents',
  description: 'Lists the agents of this workspace, with what each is for.',
  readOnly: true,
  appliesTo: notForEndUsers,
  input: z.object({ after }),
  async run(input, context) {
    const listing = workspaceAgents(await standingOf(context))
    const { rows, next } = await readPage(context, listing, { first: largestPageSize, after: input.after })
    return JSON.stringify({ agents: rows.map(({ id, name, description }) => ({ id, name, description })), next })
  },
})

export const listTasks = builtIn({
  name: 'list_tasks',
  description: "Lists this conversation's tasks and the workspace's shared ones, newest first.",
  readOnly: true,
  appliesTo: notForEndUsers,
  input: z.object({ status: z.enum(statuses).optional(), agentId: z.string().optional(), after }),
  async run(input, context) {
    const filter = { agentId: input.agentId, status: input.status && [input.status] }
    const { rows, next } = await readTaskPage(context, filter, { after: input.after })
    return JSON.stringify({
      tasks: rows.map((task) => ({ ...outline(task), prompt: firstChars(task.prompt, 200) })),
      next,
    })
  },
})

export const getTask = builtIn({
  name: 'get_task',
  description: 'Reads one task: its prompt, its status, and its result or error.',
  readOnly: true,
  appliesTo: notForEndUsers,
  input: z.object({ id: z.string().describe("The task's id, such as list_tasks gives.") }),
  async run({ id }, context) {
    const [task] = (await readTaskPage(context, { id }, { first: 1 })).rows
    if (!task) throw notFound('Task')
    return JSON.stringify({ ...outline(task), prompt: task.prompt, result: task.result, error: task.errorMessage })
  },
})
