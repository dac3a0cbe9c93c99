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
import type { Skill } from '../../catalog/tables.js'
import { builder } from '../builder.js'
import { connectInWorkspace, connectionOf, pageArgs, workspaceArg, workspaceIdDescription } from './connection.js'
import { fetchable, lookUpField, NodeRef } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { AgentRef, SkillRef } from './refs.js'
import { TextFileInput, TextFileRef } from './text-files.js'

const about = {
  name: 'Unique in its workspace: up to 64 lower-case letters, digits and single hyphens.',
  description: 'When to use it, in up to 1,024 characters.',
  content: 'Its instructions, in Markdown.',
  files: 'The other files that its instructions refer to.',
}

type RevisionFields = ObjectFieldBuilder<typeof builder.$inferSchemaTypes, VersionedSkill>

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

fetchable('skill', readSkills, 'Skill')
lookUpField('skill', SkillRef, readSkills)

SkillRef.implement({
  description:
    "Know-how for agents. The model always sees a skill's name and description, and reads the rest with `load_skill`.",
  interfaces: [NodeRef],
  fields: (t) => ({
    ...revisionFields(t as unknown as RevisionFields),
    frontMatter: t.field({
      description: 'An object of what its SKILL.md declared besides a name and a description. Runwire only keeps it.',
      type: 'JSON',
      resolve: async ({ revisionId }, _args, context) =>
        (await context.get(readSkillFrontMatter, revisionId)).frontMatter,
    }),
    agents: t.field({
      description: 'The agents that have it, oldest first.',
      type: [AgentRef],
      resolve: ({ id }, _args, context) => context.many(readAgentsOfSkills, 'skillId', id),
    }),
    createdAt: t.expose('createdAt', { description: 'When it was created.', type: 'DateTime' }),
    updatedAt: t.expose('updatedAt', { description: 'When it last changed.', type: 'DateTime' }),
  }),
})

const SkillConnection = connectionOf<Skill>(SkillRef)

builder.queryField('skills', (t) =>
  t.field({
    description: "A workspace's skills, by name.",
    type: SkillConnection,
    args: { ...workspaceArg(t.arg), ...pageArgs(t.arg) },
    resolve: (_root, args, context, info) => connectInWorkspace(context, info, args, workspaceSkills),
  }),
)

const CreateSkillInput = builder.inputType('CreateSkillInput', {
  description: 'A new skill.',
  fields: (t) => ({
    workspaceId: t.id({ description: workspaceIdDescription }),
    name: t.string({ description: about.name, required: true }),
    description: t.string({ description: about.description, required: true }),
    content: t.string({ description: about.content, required: true }),
    files: t.field({ description: about.files, type: [TextFileInput] }),
  }),
})

const ImportSkillInput = builder.inputType('ImportSkillInput', {
  description: 'A folder in the Agent Skills format.',
  fields: (t) => ({
    workspaceId: t.id({ description: workspaceIdDescription }),
    files: t.field({
      description: 'Its text files, with SKILL.md at their root or in the one folder that holds them all.',
      type: [TextFileInput],
      required: true,
    }),
  }),
})

const UpdateSkillInput = builder.inputType('UpdateSkillInput', {
  description: 'Changes to a skill.',
  fields: (t) => ({
    name: t.string({ description: about.name }),
    description: t.string({ description: about.description }),
    content: t.string({ description: about.content }),
    files: t.field({ description: 'Replaces all its files.', type: [TextFileInput] }),
  }),
})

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
