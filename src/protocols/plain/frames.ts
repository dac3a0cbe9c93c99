import type { Caller } from '../../access/caller.js'
import type { ReadMeter } from '../../access/read-meter.js'
import type { Follower } from '../../events/follower.js'
import type { SessionEvent } from '../../events/tables.js'
import { outlastOutage } from '../../lib/wait.js'
import { ClaudeFormat } from './claude/claude-format.js'
import { readEventObjects } from './event-objects.js'
import type { Format } from './format.js'
import { nativeFormat } from './native.js'

const eventsPerBatch = 100
/** Bounds what a slow reader holds. */
const bytesPerBatch = 4 * 1024 * 1024

export const formats = new Map<string, () => Format>([
  ['native', () => nativeFormat],
  ['claude', () => new ClaudeFormat()],
])

export interface Reading {
  events: Follower
  format: Format
  after: number
  caller: Caller
  signal: AbortSignal
}

/** For each event above `after` that has frames: all of them as server-sent events, the last with its sequence. */
export async function* readFrames(reading: Reading) {
  for (;;) {
    const batch = await reading.events.nextBatch(eventsPerBatch)
    if (batch.length === 0) return
    yield* framesOf(batch, reading)
  }
}

/** What it reads is held until its last frame has been taken. A batch that is too large goes event by event. */
async function* framesOf(batch: SessionEvent[], reading: Reading): AsyncGenerator<string> {
  const { format, after, caller, signal } = reading
  const wanted = batch.filter(format.looksInto)
  let meter: ReadMeter | undefined
  const read = () => {
    meter?.release()
    meter = caller.openMeter(wanted.length > 1 ? bytesPerBatch : undefined)
    return readEventObjects(meter.db, caller.actor, wanted)
  }
  const mustSplit = () => wanted.length > 1 && meter?.refusal !== undefined
  try {
    const objects = await outlastOutage(read, () => signal.aborted || mustSplit())
    for (const event of batch) {
      const frames = format.framesOf(event, objects)
      if (event.sequence <= after || frames.length === 0) continue
      const data = frames.map((frame) => `data: ${JSON.stringify(frame)}\n`)
      yield `${data.join('\n')}id: ${event.sequence}\n\n`
    }
  } catch (error) {
    if (!mustSplit()) throw error
    for (const event of batch) yield* framesOf([event], reading)
  } finally {
    meter?.release()
  }
}
