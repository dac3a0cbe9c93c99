import { Topic } from '../db/signals.js'

/** Rights that depend on this token, user or workspace may have narrowed. */
export const accessChanged = new Topic<string>('access')
