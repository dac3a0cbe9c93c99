import { readDeltas } from '../../events/log.js'
import { packDeltas } from '../../events/packs.js'
import type { LockedSession } from '../locked-session.js'
import type { TaskState } from '../session-state.js'
import { readCrossed } from './history.js'
import type { StopReason, StoredBlock } from './tables.js'

/** Turns the open draft, if there is one, into a message that holds exactly the deltas that were stored. */
export async function keepDraft(
  session: LockedSession,
  task: TaskState,
  stopReason: StopReason,
  model = task.fallbackModel ?? task.model ?? '',
): Promise<void> {
  const { draftFrom } = session.state
  if (draftFrom === null) return
  session.writeEvents()
  const deltas = await readDeltas(session.tx, session.id, draftFrom)
  const blocks: { type: 'text' | 'thinking'; text: string }[] = []
  for (const delta of deltas) {
    const type = delta.type === 'TextDelta' ? 'text' : 'thinking'
    const last = blocks.at(-1)
    if (last?.type === type) last.text += delta.data.text
    else blocks.push({ type, text: delta.data.text })
  }
  const body = { model, stopReason, blocks, crossed: await readCrossed(session, task, draftFrom) }
  packDraft(session, session.addMessage(task.id, 'ASSISTANT', body, { id: deltas[0]?.data.messageId }).id, blocks)
}

/** Closes the open draft, which has become this message. */
export function packDraft(session: LockedSession, messageId: string, blocks: readonly StoredBlock[]): void {
  const { draftFrom } = session.state
  if (draftFrom !== null) packDeltas(session.tx, session.id, draftFrom, messageId, blocks)
  session.change({ draftFrom: null })
}

/** Tells clients to drop the open draft, if there is one. End users read `reason`, so it never quotes a provider. */
export async function discardDraft(session: LockedSession, task: TaskState, reason: string): Promise<void> {
  const { draftFrom } = session.state
  if (draftFrom === null) return
  const [first] = await readDeltas(session.tx, session.id, draftFrom, 1)
  if (first) session.append(task.id, 'DraftDiscarded', { messageId: first.data.messageId, reason })
  session.change({ draftFrom: null })
}
