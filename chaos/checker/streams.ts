import { isDeepStrictEqual } from 'node:util'
import { placeOf } from './events.ts'

export function* checkLogs({ logs }) {
  for (const [sessionId, log] of Object.entries(logs)) {
    const stray = log.find(({ sequence }, index) => sequence !== index + 1)
    if (stray) yield ['gapless log', `${placeOf(sessionId, stray)} is out of line`]
  }
}

export function* checkStreams({ streams, logs }) {
  for (const { sessionId, taskId, events } of streams) {
    const log = logs[sessionId] ?? []
    const stored = new Map(log.map((event) => [event.sequence, event]))
    for (const event of events) {
      if (isDeepStrictEqual(event, stored.get(event.sequence))) continue
      yield ['seen is stored', `${placeOf(sessionId, event)} is not stored as a client saw it`]
    }

    const due = log.filter((event) => !taskId || event.taskId === taskId)
    for (let index = 0; index < Math.max(due.length, events.length); index++) {
      const [got, wanted] = [events, due].map((list) => list[index]?.sequence ?? 'nothing')
      if (got === wanted) continue
      yield ['exact resume', `a client of ${taskId ?? sessionId} got ${got} where ${wanted} was due`]
      break
    }
  }
}
