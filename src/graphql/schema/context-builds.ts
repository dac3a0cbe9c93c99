import { inspectsAgent } from '../../access/rules.js'
import { readContextBuilds, sessionContextBuilds } from '../../context/builds.js'
import { readSections } from '../../context/layouts.js'
import { rebuildRequest } from '../../context/rebuild-request.js'
import type { ContextBuild, ContextSection } from '../../context/tables.js'
import { readPages } from '../../db/paging.js'
import { readMemories } from '../../memory/memories.js'
import type { SessionView } from '../../sessions/session-reads.js'
import { readSessions } from '../../sessions/session-reads.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { builder, enumOf } from '../builder.js'
import type { Context } from '../context.js'
import { connect, connectionOf, pageArgs } from './connection.js'
import { link, time } from './fields.js'
import { MemoryRef } from './memory.js'
import { nodeOf } from './node.js'
import { SessionRef, TaskRef } from './refs.js'
import { objectOf } from './types.js'

const ContextSectionKind = enumOf('ContextSectionKind', 'A part of a request to a model.', {
  INSTRUCTIONS: "The agent's instructions, or those for writing a summary.",
  RULES: "The session's immutable rules. They are never cut.",
  PROJECT_PROFILE: "The session's project profile.",
  SKILLS: "The names and descriptions of the agent's skills.",
  TOOLS: 'The tools that were offered.',
  SUMMARY: 'What stands for the oldest turns.',
  HISTORY: 'The messages that were given word for word.',
  MEMORY: "The user's memories that came with those messages. It has `memories` in the place of a preview.",
  KNOWLEDGE: "The passages that were found for those messages. The preview is the latest one's.",
  PAGE_CONTEXT: "The page contexts of those messages. The preview is the latest one's.",
})

const ContextTreatment = enumOf('ContextTreatment', 'What was done to a section.', {
  KEPT: 'It was given whole.',
  TRUNCATED: 'Some of it was cut.',
  SUMMARIZED: 'Its start was replaced by a summary.',
  DROPPED: 'It was left out.',
})

const ContextSectionRef = objectOf<ContextSection>('ContextSection', 'One part of what a model was given.', (t) => ({
  kind: t.expose('kind', { description: 'Which part.', type: ContextSectionKind }),
  priority: t.exposeInt('priority', { description: 'The lowest gives way first.' }),
  tokens: t.exposeInt('tokens', { description: 'An estimate of what was given.' }),
  treatment: t.expose('treatment', { description: 'Whether it was given whole.', type: ContextTreatment }),
  preview: t.exposeString('preview', { description: 'Its first 500 characters.' }),
  memories: t.field({
    description: 'Of MEMORY: those that were given, as far as they still exist and the caller may read them.',
    type: [MemoryRef],
    resolve: async ({ memoryIds = [] }, _args, context) =>
      (await Promise.all(memoryIds.map((id) => context.find(readMemories, id)))).filter((memory) => memory !== null),
  }),
  ending: t.exposeString('ending', { description: "Of a turn's HISTORY, its last 500 characters.", nullable: true }),
}))

const sectionsOf = ({ id }: ContextBuild, context: Context) =>
  context.batch(readSections, id, async (ids) => {
    const sections = await readSections(context.core.db, ids)
    return ids.map((one) => sections.get(one) ?? [])
  })

const ContextBuildRef = nodeOf<ContextBuild>('ContextBuild', 'contextBuild', readContextBuilds, {
  description:
    'What a model was given in one call, failed calls and those for a summary included. Stored when the call ends.',
  fields: (t) => ({
    task: t.field(link(TaskRef, readTasks, 'taskId', 'The task that made the call.')),
    iteration: t.exposeInt('iteration', { description: "Which of the task's responses it was for, from 1." }),
    model: t.exposeString('model', { description: 'As `provider/model`.' }),
    budgetTokens: t.exposeInt('budgetTokens', {
      description: "The model's window, less room for the answer and a margin.",
    }),
    estimatedTokens: t.exposeInt('estimatedTokens', { description: 'The sum of its sections.' }),
    actualTokens: t.exposeInt('actualTokens', {
      description: 'As the provider counted them, cached ones included. Null if it did not say.',
      nullable: true,
    }),
    compacted: t.exposeBoolean('compacted', {
      description: 'Its history had been shortened or summarised, for it or earlier.',
    }),
    sections: t.field({
      description: 'Those that are not empty.',
      type: [ContextSectionRef],
      resolve: (build, _args, context) => sectionsOf(build, context),
    }),
    toolNames: t.stringList({
      description: 'The tools that were offered. Null for a call from before their names were stored.',
      nullable: true,
      async resolve(build, _args, context) {
        const tools = (await sectionsOf(build, context)).find(({ kind }) => kind === 'TOOLS')
        return tools ? tools.names : []
      },
    }),
    request: t.field({
      description:
        'For admins: the body that the provider was sent, rebuilt from what is stored, with a reference in the place of each file. ' +
        'For an AI SDK provider it is what the package was given. Null once something that went into it is gone, such as a memory.',
      type: 'JSON',
      nullable: true,
      async resolve(build, _args, context) {
        const { db, models } = context.core
        const session = await context.get(readSessions, build.sessionId)
        return context.forAdmins(session, () => context.inTurn(() => rebuildRequest(db, models, build)))
      },
    }),
    createdAt: t.expose('createdAt', time('When the call ended.')),
  }),
})

const inspects = ({ actor }: Context, session: SessionView) =>
  inspectsAgent(actor.standing(session.workspaceId), session)

builder.objectFields(SessionRef, (t) => ({
  contextBuilds: t.field({
    description: 'What the model was given, one for each call, oldest first. Null wherever `Agent.instructions` is.',
    type: connectionOf(ContextBuildRef),
    nullable: true,
    args: pageArgs,
    resolve: (session, args, context, info) =>
      inspects(context, session) ? connect(context, info, args, sessionContextBuilds, session.id) : null,
  }),
  lastContextBuild: t.field({
    description: 'The newest of them. Null before the first call has ended, and wherever `Agent.instructions` is.',
    type: ContextBuildRef,
    nullable: true,
    async resolve(session, _args, context) {
      if (!inspects(context, session)) return null
      const readLast = (ids: string[]) => readPages(context.core.db, sessionContextBuilds, ids, { last: 1 })
      return (await context.batch(sessionContextBuilds, session.id, readLast)).edges[0]?.node
    },
  }),
}))
