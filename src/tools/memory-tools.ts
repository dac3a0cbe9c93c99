import { z } from 'zod'
import { found, hasCode } from '../lib/errors.js'
import { filledText } from '../lib/input.js'
import { dropMemory, keepMemory, markUsesMemory, memoryText } from '../memory/memories.js'
import { findMessages } from '../memory/search-messages.js'
import { builtIn, type ServerTool, type ToolContext, ToolFault } from './tool.js'

const hitCount = 10

/** They reach only the requester's own data, so they need no approval, but an agent must be given each by name. */
const personal = {
  grant: 'byName',
  yields: true,
  needsNoApproval: true,
  appliesTo: ({ isPersonal }) => isPersonal,
} satisfies Partial<ServerTool>

async function ownerOf({ core, actor, assignment: { task } }: ToolContext) {
  if (!(await markUsesMemory(core.db, task.sessionId))) throw new ToolFault('Not run: this session has been shared.')
  return found(actor.standing(task.workspaceId), 'Workspace')
}

export const remember = builtIn({
  ...personal,
  name: 'remember',
  description: 'Keeps one lasting fact about this user, such as a preference, for all their later conversations.',
  readOnly: false,
  idempotent: true,
  input: z.object({
    text: z.string().max(1000).describe('One sentence that stands on its own.'),
    replaces: z.string().optional().describe('The id of a memory that this one corrects.'),
  }),
  async run({ text, replaces }, context) {
    const { core } = context
    const { data } = memoryText.safeParse(text)
    if (!data) throw new ToolFault('Not run: the text is blank.')
    const owner = await ownerOf(context)
    const { id } = await core.db
      .transaction((tx) => keepMemory(core, tx, owner, data, replaces || undefined))
      .catch((error: unknown) => {
        throw hasCode(error, 'NOT_FOUND') || hasCode(error, 'LIMIT_EXCEEDED')
          ? new ToolFault(`Not kept: ${error.message}`)
          : error
      })
    return `Remembered as ${id}.`
  },
})

export const forget = builtIn({
  ...personal,
  name: 'forget',
  description: 'Deletes one of the memories about this user.',
  readOnly: false,
  idempotent: true,
  input: z.object({ id: z.string().describe("The memory's id.") }),
  async run({ id }, context) {
    const wasThere = await dropMemory(context.core.db, await ownerOf(context), id)
    if (!wasThere && !context.startedBefore) throw new ToolFault('This user has no memory with that id.')
    context.assignment.memories?.delete(id)
    return 'Forgotten.'
  },
})

export const searchHistory = builtIn({
  ...personal,
  name: 'search_history',
  description: "Searches this user's other conversations, and gives the best few messages.",
  readOnly: true,
  input: z.object({ query: filledText.describe('Key words, or a question in plain words.') }),
  async run({ query }, context) {
    const standing = await ownerOf(context)
    const scope = { standing, ownerId: standing.userId, exceptSessionId: context.assignment.task.sessionId }
    const hits = await findMessages(context.core, scope, query, hitCount)
    const shown = hits.map(({ sessionId, kind, createdAt, excerpt }) => ({
      sessionId,
      from: kind.toLowerCase(),
      at: createdAt,
      text: excerpt,
    }))
    return hits.length > 0 ? JSON.stringify(shown) : 'No message matches.'
  },
})
