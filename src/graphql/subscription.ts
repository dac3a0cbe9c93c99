import { setTimeout as sleep } from 'node:timers/promises'
import type { ExecutionResult } from 'graphql'
import { ClosableIterator, done } from '../lib/closable-iterator.js'
import { notFound } from '../lib/errors.js'
import { backoffMs } from '../lib/wait.js'
import type { Context } from './context.js'
import { publicError } from './errors.js'

const failedWith = (code: string, { errors }: ExecutionResult) =>
  errors?.some((error) => error.extensions.code === code)

/** Executes the subscriber's query on each event, for as long as the subscriber may see them. */
export class Subscription extends ClosableIterator<ExecutionResult> {
  private readonly unwatch: () => void
  private failure: { reason: unknown } | undefined
  private ended = false

  constructor(
    private readonly source: AsyncIterator<unknown>,
    private readonly context: Context,
    private readonly execute: (event: unknown) => ExecutionResult | Promise<ExecutionResult>,
  ) {
    super()
    const { core, scope, accessVersion } = context
    if (!scope) throw new Error('A subscription must say what it delivers from.')
    this.unwatch = core.accessWatch.add({ scope, context, end: (reason) => this.fail(reason) }, accessVersion)
  }

  async next(): Promise<IteratorResult<ExecutionResult, undefined>> {
    const event = await this.source.next().catch((reason: unknown) => {
      this.fail(reason)
      return done
    })
    // An event that met an outage is executed again: delivering the error in its place would be a gap.
    for (let failures = 0; !event.done && !this.ended; failures++) {
      const value = await this.execute(event.value)
      // Something was deleted or hidden while the event was being read.
      const vanished = failedWith('NOT_FOUND', value)
      if (vanished && this.context.scope?.sessionId) this.fail(notFound('Session'))
      if (this.ended) break
      if (!failedWith('UNAVAILABLE', value) && !(vanished && failures === 0)) return { done: false, value }
      await sleep(backoffMs(failures, 50, 1000))
    }
    this.end()
    const { failure } = this
    this.failure = undefined
    if (failure) throw publicError(failure.reason, this.context.core.log)
    return done
  }

  private fail(reason: unknown): void {
    if (!this.ended) this.failure = { reason }
    this.end()
  }

  protected end(): void {
    if (this.ended) return
    this.ended = true
    this.unwatch()
    void this.source.return?.()
  }
}
