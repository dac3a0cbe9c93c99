import { ToolFault } from '../tool.js'

/** A call that got no answer from its tool. The message is a clause that says why. */
export class CallFailure extends Error {
  constructor(
    readonly kind: 'unsent' | 'denied' | 'lost' | 'timedOut' | 'oversized',
    reason: string,
  ) {
    super(reason)
  }

  mayBeRepeated(readOnly: boolean): boolean {
    return this.kind === 'unsent' || (this.kind === 'lost' && readOnly)
  }

  forModel(readOnly: boolean): Error {
    if (this.kind === 'unsent' || this.kind === 'denied') return new ToolFault(`Not run: ${this.message}.`)
    if (readOnly) return new ToolFault(`No result: ${this.message}.`)
    return new ToolFault(`Outcome unknown: ${this.message}. It may or may not have had its effect.`)
  }
}
