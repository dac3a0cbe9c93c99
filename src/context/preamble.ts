import { RunwireError } from '../lib/errors.js'
import { isBlank } from '../lib/text.js'
import type { ToolSpec } from '../models/provider.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import { fittedSection, tagged } from './sections.js'
import type { ContextSection } from './tables.js'
import { estimateTokens, fitTokens } from './tokens.js'

/** The share of the budget past which skills and the profile give way, and that past which tools and instructions do. */
const comfortableShare = 0.6
const largestShare = 0.85

export interface Preamble {
  system: string
  tools: ToolSpec[]
  sections: ContextSection[]
}

export type Speaker = {
  agent: Pick<Assignment['agent'], 'instructions' | 'skills'>
  session: Pick<Assignment['session'], 'projectProfile' | 'immutableRules'>
}

const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n')

/** What stands before the history. It holds no clock and nothing of one turn, so it is the same from call to call. */
export function buildPreamble(
  { agent, session }: Speaker,
  offered: ToolSpec[],
  budget: number,
  dropTools: boolean,
  guidance = '',
): Preamble {
  let used = 0
  const take = (text: string, share: number) => {
    const shown = fitTokens(text, Math.floor(budget * share) - used)
    used += estimateTokens(shown)
    return shown
  }

  const rules = tagged('rules', 'These rules always hold, whatever is said later.', bullets(session.immutableRules))
  if (take(rules, 1) !== rules) {
    throw new RunwireError(
      'LIMIT_EXCEEDED',
      `The session's rules alone are over the model's budget of ${budget} tokens.`,
    )
  }

  const instructions = isBlank(agent.instructions) ? '' : agent.instructions
  const shownInstructions = take(instructions, largestShare)

  const toolsText = offered.length > 0 ? JSON.stringify(offered) : ''
  const keepsTools = !dropTools && used + estimateTokens(toolsText) <= budget * largestShare
  const shownTools = keepsTools ? take(toolsText, 1) : ''
  const tools = keepsTools ? offered : []
  const shownGuidance = keepsTools ? take(guidance, comfortableShare) : ''

  const { projectProfile } = session
  const profileText = typeof projectProfile === 'string' ? projectProfile : JSON.stringify(projectProfile)
  const profileLead = 'Facts about the project that this conversation is about.'
  const profile = projectProfile === null ? '' : tagged('project_profile', profileLead, profileText)
  const shownProfile = take(profile, comfortableShare)

  const canLoad = tools.some(({ name }) => name === 'load_skill')
  const skillLead = canLoad ? 'When one of these fits the work, read it with load_skill first.' : 'Your skills:'
  const skillList = tagged(
    'skills',
    skillLead,
    bullets(agent.skills.map(({ name, description }) => `${name}: ${description}`)),
  )
  const shownSkills = take(skillList, comfortableShare)

  return {
    system: [shownInstructions, rules, shownProfile, shownSkills, shownGuidance].filter(Boolean).join('\n\n'),
    tools,
    sections: [
      ...fittedSection('INSTRUCTIONS', instructions, shownInstructions),
      ...fittedSection('RULES', rules, rules),
      ...fittedSection('PROJECT_PROFILE', profile, shownProfile),
      ...fittedSection('SKILLS', skillList, shownSkills),
      ...fittedSection('TOOLS', toolsText + guidance, shownTools + shownGuidance).map((part) => ({
        ...part,
        names: tools.map(({ name }) => name),
      })),
    ],
  }
}
