import { z } from 'zod'
import { query } from '../db/query.js'
import { readOnTool } from '../lib/tool-spec.js'
import type { Message } from '../sessions/messages/tables.js'
import { builtIn, ToolFault } from './tool.js'

/** It shows only what a granted tool has given in this session, so it needs no grant of its own. */
export const readResult = builtIn({
  name: readOnTool,
  description: "Reads on in a tool's result that was cut. The note at the cut gives the arguments.",
  readOnly: true,
  input: z.object({ id: z.string(), from: z.number().min(0) }),
  async run({ id, from }, { core: { db, limits }, assignment }) {
    const inSession = query.selectFrom('messages').where('sessionId', '=', assignment.task.sessionId)
    const resultId = inSession.select('resultId').where('id', '=', id).where('removed', '=', false)
    const result = (await db.first(inSession.selectAll().where('id', '=', resultId))) as
      | Message<'TOOL_RESULT'>
      | undefined
    if (!result || result.body.thrown) throw new ToolFault('No result of this conversation has that id.')
    // More than can be shown, so that the page is cut in its turn if the result goes on.
    return result.body.text.slice(from, from + 2 * limits.toolOutputChars.value + 2)
  },
})
