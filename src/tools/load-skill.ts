import { z } from 'zod'
import { readOwnSkillBody, readOwnSkillFile } from '../catalog/skill-reads.js'
import { normalizePath } from '../lib/file-path.js'
import { builtIn } from './tool.js'

const listed = (paths: string[]) => paths.map((path) => `- ${path}`).join('\n')

export const loadSkill = builtIn({
  name: 'load_skill',
  description: "Reads one of your skills: its instructions, or with `path` one of the skill's files.",
  readOnly: true,
  appliesTo: ({ skills }) => skills.length > 0,
  input: z.object({
    name: z.string().describe("The skill's name."),
    path: z.string().optional().describe('A file of the skill, as its instructions name it.'),
  }),
  async run({ name, path }, { core, assignment: { skills } }) {
    const skill = skills.find((candidate) => candidate.name === name)
    if (!skill) throw new Error(`You have no skill "${name}". Yours are: ${skills.map((own) => own.name).join(', ')}.`)
    const file = path ? await readOwnSkillFile(core.db, skill.id, normalizePath(path)) : undefined
    if (file) return file.content
    const { content, paths } = await readOwnSkillBody(core.db, skill.id)
    if (path && normalizePath(path) !== 'SKILL.md') {
      throw new Error(`The skill has no file "${path}".${paths.length > 0 ? ` Its files:\n${listed(paths)}` : ''}`)
    }
    return paths.length > 0 ? `${content}\n\nFiles of this skill, to read with \`path\`:\n${listed(paths)}` : content
  },
})
