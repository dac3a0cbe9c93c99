import { LRUCache } from 'lru-cache'
import { backoffMs } from '../lib/wait.js'
import type { ProviderError } from './provider.js'

/** When this many tasks fail with no success between them, no one request is to blame. */
const tasksThatProve = 3
const [shortestRestMs, longestRestMs] = [2000, 60_000]

interface Trouble {
  failedTasks: Set<string>
  /** Set once the model counts as down. */
  cause?: ProviderError
  rests: number
  restsUntil: number
}

/** Which models this node knows to be down. Each rests for a while, and then one call finds out whether it is back. */
export class Outages {
  private readonly troubles = new LRUCache<string, Trouble>({ max: 1000, ttl: 2 * longestRestMs })

  succeeded(model: string): void {
    this.troubles.delete(model)
  }

  /** Notes a failure that may pass, and gives whether so many tasks have failed that the model must be down. */
  failed(model: string, taskId: string): boolean {
    const trouble = this.troubleOf(model)
    if (trouble.failedTasks.size < tasksThatProve) trouble.failedTasks.add(taskId)
    return trouble.failedTasks.size === tasksThatProve
  }

  markDown(model: string, cause: ProviderError): void {
    const trouble = this.troubleOf(model)
    if (!trouble.cause) this.rest(trouble)
    trouble.cause = cause
    const asked = performance.now() + Math.min(cause.retryAfterMs ?? 0, longestRestMs)
    trouble.restsUntil = Math.max(trouble.restsUntil, asked)
  }

  /** Why the model is not to be called now. The first to ask after a rest is let through, and the next rest begins. */
  whyResting(model: string): ProviderError | undefined {
    const trouble = this.troubles.get(model)
    if (!trouble?.cause || performance.now() < trouble.restsUntil) return trouble?.cause
    this.rest(trouble)
    return undefined
  }

  private troubleOf(model: string): Trouble {
    const trouble = this.troubles.get(model) ?? { failedTasks: new Set(), rests: 0, restsUntil: 0 }
    this.troubles.set(model, trouble)
    return trouble
  }

  private rest(trouble: Trouble): void {
    trouble.restsUntil = performance.now() + backoffMs(trouble.rests++, shortestRestMs, longestRestMs)
  }
}
