import type { ObjectFieldBuilder } from '@pothos/core'
import { readAgentsOfSkills } from '../../catalog/agent-reads.js'
import { importSkill } from '../../catalog/skill-import.js'
import {
  readSkillContents,
  readSkillFiles,
  readSkillFrontMatter,
  readSkills,
  type VersionedSkill,
  workspaceSkills,
} from '../../catalog/skill-reads.js'
import { createSkill, deleteSkill, updateSkill } from '../../catalog/skills.js'
import { workspaceIdDescription, workspaceListField } from './connection.js'
import { linkedFrom, time } from './fields.js'
import { lookUpField, nodeOf } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { AgentRef, SkillRef } from './refs.js'
import { TextFileInput, TextFileRef } from './text-files.js'
import { inputOf, type Types } from './types.js'

const about = {
  name: 'Unique in its workspace: up to 64 lower-case letters, digits and single hyphens.',
  description: 'When to use it, in up to 1,024 characters.',
  content: 'Its instructions, in Markdown.',
  files: 'The other files that its instructions refer to.',
}

type RevisionFields = ObjectFieldBuilder<Types, VersionedSkill>

/** What a skill has, now or in a version of an agent. */
export const revisionFields = (t: RevisionFields) => ({
  name: t.exposeString('name', { description: about.name }),
  description: t.exposeString('description', { description: about.description }),
  content: t.string({
    description: about.content,
    resolve: async ({ revisionId }, _args, context) => (await context.get(readSkillContents, revisionId)).content,
  }),
  files: t.field({
    description: about.files,
    type: [TextFileRef],
    resolve: ({ revisionId }, _args, context) => context.many(readSkillFiles, 'revisionId', revisionId),
  }),
})

lookUpField('skill', SkillRef, readSkills)

nodeOf(SkillRef, 'skill', readSkills, {
  description:
    "Know-how for agents. The model always sees a skill's name and description, and reads the rest with `load_skill`.",
  fields: (t) => ({
    ...revisionFields(t as unknown as RevisionFields),
    frontMatter: t.field({
      description: 'An object of what its SKILL.md declared besides a name and a description. Runwire only keeps it.',
      type: 'JSON',
      resolve: async ({ revisionId }, _args, context) =>
        (await context.get(readSkillFrontMatter, revisionId)).frontMatter,
    }),
    agents: t.field(linkedFrom(AgentRef, readAgentsOfSkills, 'skillId', 'The agents that have it, oldest first.')),
    createdAt: t.expose('createdAt', time('When it was created.')),
    updatedAt: t.expose('updatedAt', time('When it last changed.')),
  }),
})

workspaceListField('skills', "A workspace's skills, by name.", SkillRef, workspaceSkills)

const CreateSkillInput = inputOf('CreateSkillInput', 'A new skill.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  name: t.string({ description: about.name, required: true }),
  description: t.string({ description: about.description, required: true }),
  content: t.string({ description: about.content, required: true }),
  files: t.field({ description: about.files, type: [TextFileInput] }),
}))

const ImportSkillInput = inputOf('ImportSkillInput', 'A folder in the Agent Skills format.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  files: t.field({
    description: 'Its text files, with SKILL.md at their root or in the one folder that holds them all.',
    type: [TextFileInput],
    required: true,
  }),
}))

const UpdateSkillInput = inputOf('UpdateSkillInput', 'Changes to a skill.', (t) => ({
  name: t.string({ description: about.name }),
  description: t.string({ description: about.description }),
  content: t.string({ description: about.content }),
  files: t.field({ description: 'Replaces all its files.', type: [TextFileInput] }),
  ifUpdatedAt: t.field({ description: "CONFLICT unless this is still the skill's `updatedAt`.", type: 'DateTime' }),
}))

const SkillPayload = payloadOf(SkillRef, 'skill')

inputField('createSkill', 'For admins.', { input: CreateSkillInput, payload: SkillPayload }, createSkill)
inputField(
  'importSkill',
  'For admins. Creates a skill from a folder, or replaces the one of that name, which keeps its id and agents.',
  { input: ImportSkillInput, payload: SkillPayload },
  importSkill,
)
updateField('updateSkill', 'For admins.', { input: UpdateSkillInput, payload: SkillPayload }, updateSkill)

deleteField('deleteSkill', 'For admins. The agents that had the skill lose it.', deleteSkill)
