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
    if (this.kind === 'unsent') return new Error(`Not run: ${this.message}.`)
    if (readOnly) return new Error(`No result: ${this.message}.`)
    return new Error(`Outcome unknown: ${this.message}. It may or may not have had its effect.`)
  }
}
