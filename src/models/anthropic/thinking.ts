import type Anthropic from '@anthropic-ai/sdk'
import { efforts, type ThinkingType } from '../facts.js'
import type { MaySend } from '../optional-fields.js'
import type { ModelRequest } from '../provider.js'

const smallestBudget = 1024
const refusesType = /thinking\.type|thinking[^.`]{0,30} not supported|not support(?!ed when)[^.]{0,30} thinking/i

/** The types that come closest to the setting, best first. */
function wishesOf({ settings: { thinking }, facts }: ModelRequest, thinksUnasked: boolean): ThinkingType[] {
  if (thinking === true) return ['adaptive', 'enabled']
  if (thinking === false) return ['disabled', 'between_tools']
  if (thinking !== undefined) return ['enabled', 'adaptive']
  // A model that thinks in any case shows none of it unless it is asked to.
  return thinksUnasked || facts.thinkingTypes?.includes('disabled') === false ? ['adaptive'] : []
}

/** The agent's `thinking`, in the nearest form that the model takes. */
export function thinkingOf(
  request: ModelRequest,
  maxTokens: number,
  maySend: MaySend,
  thinksUnasked: boolean,
): Anthropic.ThinkingConfigParam | undefined {
  const { thinking } = request.settings
  const budget = typeof thinking === 'number' ? thinking : Math.floor(maxTokens / 2)
  const type = wishesOf(request, thinksUnasked)
    .filter((wish) => request.facts.thinkingTypes?.includes(wish) ?? true)
    .find((wish) => (wish !== 'enabled' || budget >= smallestBudget) && maySend(`thinking ${wish}`, refusesType))
  if (type === 'enabled') return { type, budget_tokens: budget, display: 'summarized' }
  return type === 'adaptive' ? { type, display: 'summarized' } : type && { type }
}

/** The agent's `effort`, or the highest below it that the model takes. Those above `high` need thinking. */
export function effortOf({ settings: { effort, thinking }, facts }: ModelRequest) {
  const most = Math.min(efforts.indexOf(effort ?? 'low'), thinking === false ? efforts.indexOf('high') : Infinity)
  return effort && efforts.slice(0, most + 1).findLast((level) => facts.efforts?.includes(level) ?? true)
}
