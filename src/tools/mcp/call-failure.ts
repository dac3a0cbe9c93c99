import { NoAnswer } from '../tool.js'

/** A call that got no answer from its tool. The message is a clause that says why. */
export class CallFailure extends Error {
  constructor(
    readonly kind: 'unsent' | 'lost' | 'timedOut' | 'oversized',
    reason: string,
  ) {
    super(reason)
  }

  mayBeRepeated(readOnly: boolean): boolean {
    return this.kind === 'unsent' || (this.kind === 'lost' && readOnly)
  }

  forModel(readOnly: boolean): Error {
    if (this.kind === 'unsent') return new NoAnswer(`Not run: ${this.message}.`)
    if (readOnly) return new NoAnswer(`No result: ${this.message}.`)
    return new NoAnswer(`Outcome unknown: ${this.message}. It may or may not have had its effect.`)
  }
}
