import type { Database } from '../db/database.js'
import type { Signal, Topic } from '../db/signals.js'
import { notifyStatement } from '../db/signals.js'
import { outlastOutage } from '../lib/wait.js'

/** Sends signals to the other nodes outside any transaction. Those of one moment leave together, and outlast an outage. */
export class Announcer {
  private waiting: Signal[] = []

  constructor(private readonly db: Database) {}

  send<Value>(topic: Topic<Value>, value: Value): void {
    if (this.db.origin && this.waiting.push([topic.name, value]) === 1) setImmediate(() => void this.flush())
  }

  /** Should it fail all the same, a follower has the deltas when their message is stored. */
  private async flush(): Promise<void> {
    const { db } = this
    const signals = this.waiting.splice(0)
    await outlastOutage(
      () => db.reserved.all(notifyStatement(db.signals.origin, signals)),
      () => db.closed,
    ).catch(() => {})
  }
}
