import { groupBy } from '../../lib/collections.js'
import { SetupError } from '../../lib/errors.js'
import { inertLine } from '../load-report.js'
import { isRefusedInput } from '../load-requests.js'

/** Where a value stands in a file, as `path:line`. */
export type Place = (...path: PropertyKey[]) => string

/** A thing that a file describes. */
export type Located<Thing> = Thing & { at: Place }

const mostShown = 30

/** Gathers all that is wrong with a folder, so that one run names it all. */
export class Faults {
  private readonly lines: string[] = []

  add(place: string, problem: string): void {
    this.lines.push(inertLine(`${place}: ${problem.replace(/\.?$/, '.')}`))
  }

  /** Takes what the server's own code would refuse for a fault. */
  async catching<Result>(place: string, work: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await work()
    } catch (error) {
      if (!isRefusedInput(error)) throw error
      this.add(place, error.message)
      return undefined
    }
  }

  /** Things are identified by their names, so no two may have the same. */
  refuseTwins<Thing extends { at: Place }>(things: readonly Thing[], nameOf: (thing: Thing) => string): void {
    for (const [name, [first, ...others]] of groupBy(things, nameOf))
      for (const { at } of others) this.add(at(), `${name} is also given at ${first?.at()}`)
  }

  throwIfAny(): void {
    if (this.lines.length === 0) return
    const more = this.lines.length > mostShown ? [`And ${this.lines.length - mostShown} more.`] : []
    throw new SetupError([...this.lines.slice(0, mostShown), ...more, 'Nothing was changed.'].join('\n'))
  }
}
