import { firstChars } from '../lib/text.js'
import type { ContextSection, SectionKind, Treatment } from './tables.js'
import { estimateTokens } from './tokens.js'

/** The lowest gives way first. */
const priorities: Record<SectionKind, number> = {
  RULES: 100,
  INSTRUCTIONS: 90,
  TOOLS: 80,
  PROJECT_PROFILE: 70,
  SKILLS: 60,
  SUMMARY: 50,
  PAGE_CONTEXT: 40,
  MEMORY: 38,
  KNOWLEDGE: 35,
  HISTORY: 30,
}

export const previewLength = 500

export const section = (
  kind: SectionKind,
  text: string,
  treatment: Treatment,
  tokens = estimateTokens(text),
): ContextSection => ({
  kind,
  priority: priorities[kind],
  tokens,
  treatment,
  preview: firstChars(text, previewLength),
})

/** A section whose text was `whole` before it was made to fit. None if there never was any. */
export function fittedSection(kind: SectionKind, whole: string, shown: string): ContextSection[] {
  if (!whole) return []
  return [section(kind, shown, shown === whole ? 'KEPT' : shown ? 'TRUNCATED' : 'DROPPED')]
}

export const totalTokens = (parts: readonly { tokens: number }[]) => parts.reduce((sum, { tokens }) => sum + tokens, 0)

export const tagged = (tag: string, lead: string, text: string) => (text ? `<${tag}>\n${lead}\n${text}\n</${tag}>` : '')

export const pageContextLead = 'What the user is looking at:'
