import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { query } from '../db/query.js'
import { parseKeepingDigits, stringifyMarked } from '../lib/exact-json.js'
import type { Json } from '../lib/json.js'
import { withLegalParameters } from '../models/parameter-names.js'
import { shownImages } from '../models/provider.js'
import type { Models } from '../models/registry.js'
import { stoodAt } from '../sessions/messages/history.js'
import type { Message } from '../sessions/messages/tables.js'
import { buildContext, uncompacted } from './build-context.js'
import { promptOf } from './prompt.js'
import type { RecipeParts, StoredRecipe, TurnRecipe } from './recipe.js'
import { readParts } from './recipe.js'
import type { ContextBuild } from './tables.js'

type Build = Pick<ContextBuild, 'id' | 'sessionId' | 'taskId' | 'model' | 'layout'>

const readSources = (db: Executor, { id }: Build) =>
  db.first(
    query
      .selectFrom('contextBuilds')
      .innerJoin('tasks', 'tasks.id', 'contextBuilds.taskId')
      .innerJoin('sessions', 'sessions.id', 'tasks.sessionId')
      .innerJoin('agentVersions', 'agentVersions.id', 'tasks.agentVersionId')
      .select(['recipe', 'tasks.agentId', 'tasks.sessionId', 'outputSchema', 'finishedSequence', 'lastSequence'])
      .select(['instructions', 'immutableRules'])
      .where('contextBuilds.id', '=', id),
  )
type Sources = NonNullable<Awaited<ReturnType<typeof readSources>>>

/** Undefined if it does not come out as it was sent. */
async function rebuildTurn(db: Executor, build: Build, sources: Sources, turn: TurnRecipe, parts: RecipeParts) {
  const { setup, instructions = sources.instructions, projectProfile = null, compaction = uncompacted } = parts
  if (!setup) return undefined
  const memoryIds = build.layout.sections.flatMap((section) => section.memoryIds ?? [])
  const [messages, memories] = await Promise.all([
    db.all(sql<Message & { leftOut: boolean }>`
      select * from messages where session_id = ${build.sessionId} and ${stoodAt(sources.finishedSequence ?? sources.lastSequence)}
        and (sequence between ${turn.from} and ${turn.through} or id = ${compaction.pinnedMessageId}) order by sequence`),
    db.all(sql<{ id: string; text: string }>`select id, text from memories where id = any(${memoryIds}::text[])`),
  ])
  const setting = {
    agent: { ...setup.agent, instructions },
    session: { projectProfile, immutableRules: sources.immutableRules },
    memories: new Map(memories.map(({ id, text }) => [id, text])),
  }
  // A message that is too long for one model may have been left out only after this call.
  for (const history of [messages.filter(({ leftOut }) => !leftOut), messages]) {
    const context = buildContext({ ...setting, history }, compaction, setup.options, turn.summaryTokens)
    const { request, prefix } = promptOf(context, setup, turn, sources.outputSchema)
    if (prefix === turn.prefix) return request
  }
  return undefined
}

/** The body of a model call, for whoever may read it. Undefined if something that went into it is gone. */
export async function rebuildRequest(db: Executor, models: Models, build: Build): Promise<Json | undefined> {
  const sources = await readSources(db, build)
  const recipe = sources?.recipe as StoredRecipe | null | undefined
  if (!sources || !recipe) return undefined
  const parts = await readParts(db, sources, recipe)
  if (!parts || models.missingSettingFor(build.model)) return undefined
  const prompt = recipe.turn ? await rebuildTurn(db, build, sources, recipe.turn, parts) : parts.prompt
  if (!prompt) return undefined
  const { provider, model } = models.resolve(build.model)
  const imageData = new Map(shownImages(prompt.turns).map(({ id, bytes }) => [id, `[file ${id}, ${bytes} bytes]`]))
  return parseKeepingDigits(
    stringifyMarked(
      provider.bodyOf({ ...withLegalParameters(prompt), model, facts: parts.facts, imageData }, recipe.quirks ?? []),
    ),
  )
}
