import { type Budget, budgetAfterRefusal } from '../context/budget.js'
import type { ModelContext } from '../context/build-context.js'
import { newImages } from '../context/images.js'
import { section, totalTokens } from '../context/sections.js'
import type { RefusedImages } from '../models/images.js'
import { isUnexplained, type Prompt, ProviderError, type Remedy, shownImages } from '../models/provider.js'
import { attemptWithRetries } from './attempt.js'
import type { Calling } from './loop.js'

/** A refusal with no numbers halves the request, which may have to be done several times. */
const mostShortenings = 5
/** No model's window is so small that a shorter history would overflow it. */
const leastHistoryToBlame = 1000

/** A server that crashes on an image says only 500, however often it is asked. */
const mayBlameImages = ({ remedy, status, retryAfterMs, outage }: ProviderError) =>
  remedy === 'dropImages' || (remedy === 'retry' && status === 500 && retryAfterMs === undefined && !outage)

/** What one response's request has had to give up, refusal by refusal. */
export class Cures {
  readonly tried = new Set<Remedy | 'dropSettings'>()
  /** Images are left out in two steps: the new ones, then all. */
  refusedImages: RefusedImages | undefined
  /** The size of the request that has just been found too long. */
  refusedTokens: number | undefined
  private shortenings: number[] = []

  constructor(
    private readonly loop: Calling,
    private readonly budget: Budget,
    private readonly chatOnlyFallback: boolean,
  ) {}

  /** A provider that names a time to come back has not stumbled over the tools. */
  blamesTools({ remedy, retryAfterMs, outage }: ProviderError, prompt: Prompt): boolean {
    const isSuspect = retryAfterMs === undefined && !outage && ['dropTools', 'retry', 'none'].includes(remedy)
    return isSuspect && this.mayDropTools(prompt)
  }

  /** Chooses what the next request does without. Throws the failure if nothing is left to try. */
  async choose(failure: ProviderError, prompt: Prompt, context: ModelContext): Promise<void> {
    const { assignment, model } = this.loop
    const images = shownImages(prompt.turns)
    const remedy = this.blamesTools(failure, prompt) ? 'dropTools' : failure.remedy
    if (images.length > 0 && mayBlameImages(failure) && remedy !== 'dropTools') {
      const showsNew = newImages(assignment.history, model.id).some((image) => images.includes(image))
      this.refusedImages = showsNew && !this.refusedImages ? 'new' : 'all'
    } else if (remedy === 'dropTools' && !this.mayDropTools(prompt)) {
      throw new ProviderError(`${failure.message} (take the agent's tools away, or set chatOnlyFallback)`, 'none')
    } else if (isUnexplained(failure) && this.mayDropSettings(prompt)) {
      this.tried.add('dropSettings')
    } else if (remedy === 'shorten' || (remedy === 'none' && (await this.isHistoryToBlame(failure, prompt, context)))) {
      this.shorten(failure, context)
    } else if (remedy === 'retry' || remedy === 'none' || this.tried.has(remedy)) {
      throw failure
    } else {
      this.tried.add(remedy)
    }
  }

  private mayDropTools({ tools }: Prompt): boolean {
    return this.chatOnlyFallback && this.loop.assignment.task.iterations === 0 && tools.length > 0
  }

  /** The settings were chosen for the agent's own model, and must not keep a fallback from answering. */
  private mayDropSettings({ settings }: Prompt): boolean {
    return this.loop.model.id !== this.loop.assignment.model && Object.values(settings).some((one) => one !== undefined)
  }

  private shorten(failure: ProviderError, { tokens }: ModelContext): void {
    const { budget, shortenings } = this
    if (shortenings.length === mostShortenings || tokens >= (shortenings.at(-1) ?? Number.POSITIVE_INFINITY))
      throw failure
    shortenings.push(tokens)
    budget.tokens = budgetAfterRefusal(budget, tokens, failure.overflow)
    budget.learned = true
    this.refusedTokens = tokens
    if (failure.remedy !== 'shorten') this.refusedImages = undefined
  }

  /** Servers word an overflow in more ways than any list has. If the same request passes without its history, it was one. */
  private async isHistoryToBlame(failure: ProviderError, prompt: Prompt, context: ModelContext): Promise<boolean> {
    const { preamble, exchanges } = context
    if (!isUnexplained(failure) || exchanges.length < 2 || totalTokens(exchanges) < leastHistoryToBlame) return false
    if (this.shortenings.length > 0) return true
    const text = 'Reply with the one word OK.'
    const request: Prompt = { ...prompt, turns: [{ role: 'user', parts: [{ type: 'text', text }] }] }
    const sections = [...preamble.sections, section('HISTORY', text, 'KEPT')]
    const call = { request, sections, budget: this.budget.tokens, compacted: false, streamed: false }
    const answer = await attemptWithRetries(this.loop, call).catch((error: unknown) => {
      if (!(error instanceof ProviderError)) throw error
    })
    if (answer) await this.loop.sink.recordCall(answer.record)
    return answer !== undefined
  }
}
