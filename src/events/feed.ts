import DataLoader from 'dataloader'
import type { Database } from '../db/database.js'
import { resync } from '../db/signals.js'
import { Announcer } from './announcer.js'
import { Channel } from './channel.js'
import { Follower, type FollowOptions } from './follower.js'
import { draftFollowed, type LogPage, logChanged, readLogs } from './log.js'
import type { SessionEvent } from './tables.js'

const pageSize = 200

/** Brings committed events to this node's followers: its own from memory, other nodes' from the log. */
export class Feed {
  /** Whether this node is writing the session's deltas. */
  isWrittenHere = (_sessionId: string) => false
  private readonly announcer: Announcer
  private readonly channels = new Map<string, Channel>()
  private readonly reader: DataLoader<{ sessionId: string; after: number }, LogPage | undefined>

  constructor(db: Database) {
    this.announcer = new Announcer(db)
    // One notification names many sessions, and one statement reads them all.
    this.reader = new DataLoader((cursors) => readLogs(db, cursors, pageSize), { cache: false, maxBatchSize: 500 })
    db.signals.on(logChanged, (sessionId, local) => local || this.doubt(sessionId))
    db.signals.on(resync, () => {
      for (const channel of this.channels.values()) channel.doubt()
    })
  }

  /** The caller has checked that the session may be seen. */
  follow(sessionId: string, options: FollowOptions): Follower {
    const channel = this.channels.get(sessionId) ?? this.openChannel(sessionId)
    this.channels.set(sessionId, channel)
    return new Follower(channel, options, () => channel.followers === 0 && this.channels.delete(sessionId))
  }

  /** Once for each draft that another node is writing, it asks that node to tell of its commits. */
  private openChannel(sessionId: string): Channel {
    let askedFor: number | null = null
    return new Channel(sessionId, async (_id, after) => {
      const page = await this.reader.load({ sessionId, after })
      if (page?.draftFrom && page.draftFrom !== askedFor && !this.isWrittenHere(sessionId)) {
        askedFor = page.draftFrom
        this.announcer.send(draftFollowed, sessionId)
      }
      return page
    })
  }

  /** Only after their commit. */
  publish(sessionId: string, events: readonly SessionEvent[]): void {
    this.channels.get(sessionId)?.append(events)
  }

  /** Makes the session's followers read the log again. */
  doubt(sessionId: string): void {
    this.channels.get(sessionId)?.doubt()
  }

  get followerCount(): number {
    let count = 0
    for (const channel of this.channels.values()) count += channel.followers
    return count
  }
}
