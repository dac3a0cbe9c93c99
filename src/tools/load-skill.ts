import { z } from 'zod'
import { readSkillContents, readSkillFile, readSkillPaths } from '../catalog/skill-reads.js'
import { normalizePath } from '../lib/file-path.js'
import { builtIn, ToolFault } from './tool.js'

const listed = (paths: string[]) => paths.map((path) => `- ${path}`).join('\n')

export const loadSkill = builtIn({
  name: 'load_skill',
  description: "Reads one of your skills: its instructions, or with `path` one of the skill's files.",
  readOnly: true,
  appliesTo: ({ agent }) => agent.skills.length > 0,
  input: z.object({
    name: z.string().describe("The skill's name."),
    path: z.string().optional().describe('A file of the skill, as its instructions name it.'),
    offset: z.int().min(0).optional().describe('The character to read on from, after a result was cut.'),
  }),
  async run({ name, path, offset = 0 }, { core: { db }, actor, assignment }) {
    const { skills } = assignment.agent
    const skill = skills.find((candidate) => candidate.name === name)
    if (!skill)
      throw new ToolFault(`You have no skill "${name}". Yours are: ${skills.map((own) => own.name).join(', ')}.`)
    const file = path ? await readSkillFile(db, skill.revisionId, normalizePath(path)) : undefined
    if (file) return file.content.slice(offset)
    const paths = await readSkillPaths(db, skill.revisionId)
    if (path && normalizePath(path) !== 'SKILL.md') {
      throw new ToolFault(`The skill has no file "${path}".${paths.length > 0 ? ` Its files:\n${listed(paths)}` : ''}`)
    }
    const content = (await readSkillContents(db, actor, [skill.revisionId]))[0]?.content ?? ''
    const files = paths.length > 0 ? `\n\nFiles of this skill, to read with \`path\`:\n${listed(paths)}` : ''
    return (content + files).slice(offset)
  },
})
