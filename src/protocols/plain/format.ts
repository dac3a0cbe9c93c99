import type { SessionEvent } from '../../events/tables.js'
import type { Rewind } from '../../sessions/follow.js'
import type { EventObjects } from './event-objects.js'

/** Turns the events of one session into frames, for one reader. It is given them in order. */
export interface Format {
  /** For a format whose frames depend on earlier events. Those are given to it, and their frames dropped. */
  rewind?: Rewind
  /** Whether it needs the objects that this event points to. */
  looksInto(event: SessionEvent): boolean
  framesOf(event: SessionEvent, objects: EventObjects): object[]
}
