import type { SkillText } from './tables.js'

/** The skill's SKILL.md as of now. Every string is quoted on one line, so that no YAML reader takes it for more. */
export async function skillMarkdown({ name, description, frontMatter, content }: SkillText): Promise<string> {
  const { stringify } = await import('yaml')
  const yaml = stringify(new Map([['name', name], ['description', description], ...Object.entries(frontMatter)]), {
    compat: 'yaml-1.1',
    defaultKeyType: 'PLAIN',
    defaultStringType: 'QUOTE_DOUBLE',
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
    blockQuote: false,
    lineWidth: 0,
  })
  return `---\n${yaml}---\n\n${content}`
}
