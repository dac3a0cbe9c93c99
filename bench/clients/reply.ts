import { defaultWidth, nowUs, readDelta } from '../servers/delta-text.js'

/** One answer as a client sees it, timed from its creation. `done` rejects unless every delta came once, in order. */
export class Reply {
  /** For each of the provider's deltas, the milliseconds from there to here. */
  delays = []
  /** How many messages carried them: a server may join deltas. */
  messages = 0
  firstDeltaMs
  totalMs
  done
  fail
  onDelta = () => {}
  #resolve
  #began = nowUs()
  #rest = ''

  constructor(readonly order) {
    this.done = new Promise((resolve, reject) => {
      this.#resolve = resolve
      this.fail = reject
    })
  }

  add(text) {
    const now = nowUs()
    const { width = defaultWidth } = this.order
    this.firstDeltaMs ??= (now - this.#began) / 1000
    this.messages++
    for (this.#rest += text; this.#rest.length >= width; this.#rest = this.#rest.slice(width)) {
      const { index, sentAt } = readDelta(this.#rest)
      if (index !== this.delays.length) this.fail(new Error(`Delta ${index} came in place of ${this.delays.length}.`))
      this.delays.push((now - sentAt) / 1000)
      this.onDelta(index)
    }
  }

  discard() {
    this.delays = []
    this.#rest = ''
  }

  end() {
    this.totalMs = (nowUs() - this.#began) / 1000
    if (this.delays.length === this.order.deltas && !this.#rest) this.#resolve(this)
    else this.fail(new Error(`${this.delays.length} of ${this.order.deltas} deltas came.`))
  }
}
