import type { RunOutputInput } from '../../client/daemon.generated.js'
import { limitDefaults } from '../../lib/limit.js'
import { endsInHalfPair } from '../../lib/text.js'

const batchBytes = 2 * 1024 * 1024
const deltaChars = 32 * 1024
const deltaKinds = ['textDelta', 'thinkingDelta'] as const

/** Its bytes, or more if it has many small values, of which a request may hold only so many. */
function weigh(entry: RunOutputInput): number {
  const json = JSON.stringify(entry)
  return Math.max(Buffer.byteLength(json), entry.toolUse ? json.split(/[,:[{]/).length * 16 : 0)
}

/** What is yet to be reported, in order. */
export class Outbox {
  private readonly queue: { entry: RunOutputInput; weight: number }[] = []
  private weight = 0
  /** The first half of a surrogate pair waits here for its second. */
  private readonly halves = { textDelta: '', thinkingDelta: '' }

  get isEmpty(): boolean {
    return this.queue.length === 0
  }

  get isFull(): boolean {
    return this.weight >= 2 * batchBytes
  }

  add(entry: RunOutputInput): void {
    const kind = deltaKinds.find((name) => entry[name] != null)
    if (!kind) {
      if (entry.messageEnd) for (const name of deltaKinds) this.halves[name] = ''
      this.push(entry)
      return
    }
    const text = entry[kind] ?? ''
    for (let start = 0; start < text.length; start += deltaChars) {
      const piece = this.halves[kind] + text.slice(start, start + deltaChars)
      this.halves[kind] = endsInHalfPair(piece) ? piece.slice(-1) : ''
      this.addDelta(kind, this.halves[kind] ? piece.slice(0, -1) : piece)
    }
  }

  takeBatch(): RunOutputInput[] {
    let [count, taken] = [0, 0]
    for (const { weight } of this.queue) {
      if (count === limitDefaults.reportEntries || (count > 0 && taken + weight > batchBytes)) break
      count++
      taken += weight
    }
    this.weight -= taken
    return this.queue.splice(0, count).map(({ entry }) => entry)
  }

  private addDelta(kind: (typeof deltaKinds)[number], text: string): void {
    if (!text) return
    const last = this.queue.at(-1)
    const before = last?.entry[kind]
    if (last && before && before.length + text.length <= deltaChars) {
      const weight = Buffer.byteLength(JSON.stringify(text))
      last.entry[kind] = before + text
      last.weight += weight
      this.weight += weight
    } else this.push({ [kind]: text })
  }

  private push(entry: RunOutputInput): void {
    const weight = weigh(entry)
    this.queue.push({ entry, weight })
    this.weight += weight
  }
}
