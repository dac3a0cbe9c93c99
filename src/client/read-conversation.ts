import { found } from '../lib/errors.js'
import type { Client } from './client.js'
import {
  type Conversation,
  type Message,
  pendingIn,
  type Task,
  type ToolUse,
  withEnd,
  withoutResult,
  withRetry,
} from './conversation.js'
import { HistoryDocument, PendingCallsDocument, TurnsDocument } from './operations.generated.js'

/** The last 200 messages before a cursor, and the cursor of those before them, if there are any. */
export async function readHistory(client: Client, id: string, before?: string) {
  const { nodes, pageInfo } = found((await client.request(HistoryDocument, { id, before })).session, 'Session').messages
  // A steering message may have come in the middle of a draft. Left to the events, it comes with all of that draft.
  const askedBy = nodes.map((node) => node.__typename === 'UserMessage' && node.task?.id)
  while (!before && askedBy.at(-1) && askedBy.slice(0, -1).includes(askedBy.pop())) nodes.pop()
  return {
    messages: nodes.filter(({ __typename }) => __typename !== 'ToolResult') as Message[],
    lastSequence: nodes.at(-1)?.sequence ?? 0,
    earlier: pageInfo.hasPreviousPage ? (pageInfo.startCursor ?? undefined) : undefined,
  }
}

/** Messages as they are once these tasks, oldest first, have been queued and have ended. */
export function afterTasks(messages: readonly Message[], tasks: readonly Task[]) {
  let turns = { messages, unanswered: [] as readonly Task[] }
  for (const task of tasks) {
    turns = withRetry(turns, task)
    turns.unanswered = withEnd(turns.unanswered, task)
  }
  return turns
}

/** The event that named them may be older than the last message, and so not among those that are still to come. */
async function readApprovalsBelow(client: Client, calls: readonly ToolUse[]): Promise<ToolUse[]> {
  const below = calls.map(async ({ childTask }) => {
    const child = childTask && (await client.request(PendingCallsDocument, { id: childTask.id })).task
    const pending = child?.pendingToolUses.map(withoutResult) ?? []
    return [
      ...pending.filter(({ awaiting }) => awaiting === 'APPROVAL'),
      ...(await readApprovalsBelow(client, pending)),
    ]
  })
  return (await Promise.all(below)).flat()
}

/** The end of a session, to which its events after `lastSequence` can be applied. */
export async function readConversation(client: Client, id: string) {
  const { messages, lastSequence, earlier } = await readHistory(client, id)
  // After the messages, so that whatever the tasks have done since then is still to come as an event.
  const { unfinished, latest, clientTools } = found((await client.request(TurnsDocument, { id })).session, 'Session')
  const latestTasks = latest.nodes.toReversed()
  const byEnd = latestTasks.toSorted((a, b) => Date.parse(a.completedAt ?? '') - Date.parse(b.completedAt ?? ''))
  const isIdle = unfinished.nodes.length === 0 && latestTasks.every(({ completedAt }) => completedAt)
  const pending = pendingIn(messages)
  const conversation: Required<Conversation> = {
    lastSequence,
    ...afterTasks(messages, latestTasks),
    draft: null,
    tasks: unfinished.nodes.toReversed(),
    ended: (isIdle && byEnd.at(-1)) || null,
    pending,
    delegatedApprovals: await readApprovalsBelow(client, pending),
  }
  return { conversation, earlier, latestTasks, clientTools }
}
