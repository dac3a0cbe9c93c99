import type { Actor } from '../../access/actor.js'
import type { Database } from '../../db/database.js'
import type { Follower } from '../../events/follower.js'
import { outlastOutage } from '../../lib/wait.js'
import { ClaudeFormat } from './claude/claude-format.js'
import { readEventObjects } from './event-objects.js'
import type { Format } from './format.js'
import { nativeFormat } from './native.js'

/** Bounds what a slow reader holds, since a message can be a megabyte. */
const eventsPerBatch = 100

export const formats = new Map<string, () => Format>([
  ['native', () => nativeFormat],
  ['claude', () => new ClaudeFormat()],
])

export interface Reading {
  events: Follower
  format: Format
  after: number
  /** Its actor is replaced when its rights change. */
  caller: { actor: Actor }
  signal: AbortSignal
}

/** For each event above `after` that has frames: all of them as server-sent events, the last with its sequence. */
export async function* readFrames(db: Database, { events, format, after, caller, signal }: Reading) {
  for (;;) {
    const batch = await events.nextBatch(eventsPerBatch)
    if (batch.length === 0) return
    const objects = await outlastOutage(
      () => readEventObjects(db, caller.actor, batch.filter(format.looksInto)),
      () => signal.aborted,
    )
    for (const event of batch) {
      const frames = format.framesOf(event, objects)
      if (event.sequence <= after || frames.length === 0) continue
      const data = frames.map((frame) => `data: ${JSON.stringify(frame)}\n`)
      yield `${data.join('\n')}id: ${event.sequence}\n\n`
    }
  }
}
