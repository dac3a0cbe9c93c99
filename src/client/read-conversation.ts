import { found } from '../lib/errors.js'
import type { Client } from './client.js'
import { type Conversation, type Message, pendingIn } from './conversation.js'
import { HistoryDocument, TurnsDocument } from './operations.generated.js'

/** The last 200 messages before a cursor, and the cursor of those before them, if there are any. */
export async function readHistory(client: Client, id: string, before?: string) {
  const { nodes, pageInfo } = found((await client.request(HistoryDocument, { id, before })).session, 'Session').messages
  return {
    messages: nodes.filter(({ __typename }) => __typename !== 'ToolResult') as Message[],
    lastSequence: nodes.at(-1)?.sequence ?? 0,
    earlier: pageInfo.hasPreviousPage ? (pageInfo.startCursor ?? undefined) : undefined,
  }
}

/** The end of a session, to which its events after `lastSequence` can be applied. */
export async function readConversation(client: Client, id: string) {
  const { messages, lastSequence, earlier } = await readHistory(client, id)
  // After the messages, so that whatever the tasks have done since then is still to come as an event.
  const { unfinished, latest, clientTools } = found((await client.request(TurnsDocument, { id })).session, 'Session')
  const [last] = latest.nodes
  const ended = last?.stopReason ? last : null
  const conversation: Conversation = {
    lastSequence,
    messages,
    draft: null,
    tasks: unfinished.nodes.toReversed(),
    ended,
    pending: pendingIn(messages),
  }
  return { conversation, earlier, clientTools }
}
