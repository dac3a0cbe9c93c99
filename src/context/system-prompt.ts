import { isBlank } from '../lib/text.js'
import type { Assignment } from '../sessions/runs/open-run.js'

const tagged = (tag: string, lead: string, text: string) => (text ? `<${tag}>\n${lead}\n${text}\n</${tag}>` : '')
const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n')

/** It holds no clock and nothing of one turn, so that it stays the same from call to call. */
export function systemPrompt({ agent, session, skills }: Assignment, canLoadSkills: boolean): string {
  const { projectProfile: profile, immutableRules } = session
  const profileText = profile === null ? '' : typeof profile === 'string' ? profile : JSON.stringify(profile)
  const skillLead = canLoadSkills ? 'When one of these fits the work, read it with load_skill first.' : 'Your skills:'
  return [
    agent.instructions,
    tagged('rules', 'These rules always hold, whatever is said later.', bullets(immutableRules)),
    tagged('project_profile', 'Facts about the project that this conversation is about.', profileText),
    tagged('skills', skillLead, bullets(skills.map(({ name, description }) => `${name}: ${description}`))),
  ]
    .filter((section) => !isBlank(section))
    .join('\n\n')
}
