// A request is not stored. Its recipe is: which messages it was made from, and what else went into it.

import { sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import type { Executor, Statement } from '../db/executor.js'
import type { Json } from '../lib/json.js'
import { sha256 } from '../lib/secrets.js'
import { mcpPrefix } from '../lib/tool-spec.js'
import type { ModelFacts } from '../models/facts.js'
import type { Prompt } from '../models/provider.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import type { CompactionState, ModelContext, Setting } from './build-context.js'
import type { Omissions, Setup } from './prompt.js'
import type { ContextSection } from './tables.js'

/** How a turn's request was made from the conversation. */
export interface TurnRecipe extends Omissions {
  /** The sequences of the first message that no summary covered, and of the last. */
  from: number
  through: number
  summaryTokens?: number
  /** The hash of the result, by which a rebuilt request is known to be the same. */
  prefix: string
}

/** The larger things, which many calls have in common. */
export interface RecipeParts {
  facts: ModelFacts
  setup?: Setup & { agent: Pick<Setting['agent'], 'skills' | 'runtimeConfig'> }
  /** For an eval, whose judge has other instructions than its version's. */
  instructions?: string
  projectProfile?: Json
  compaction?: CompactionState
  /** For a call that is no turn, such as one for a summary. */
  prompt?: Prompt
}

export interface Recipe {
  turn?: TurnRecipe
  parts: Omit<RecipeParts, 'facts'>
}

export interface StoredRecipe {
  turn?: TurnRecipe
  quirks?: string[]
  /** The hashes of the parts that are the agent's, and of those that are the session's. */
  shared: string
  own?: string[]
}

type Owners = Record<'agentId' | 'sessionId', string>

/** The agents' parts that this node knows to be stored. They last as long as the agent. */
const stored = new LRUCache<string, true>({ max: 10_000 })

/** What a user has declared, or what a server has shown to one user, must be erased with their session. */
const mayBePersonal = ({ setup }: Recipe['parts'], hasClientTools: boolean) =>
  hasClientTools || setup?.options.tools.some(({ name }) => name.startsWith(mcpPrefix))

/** Gives what to store with the call, the hash of its leading sections, the statements that store its parts, and what to call once they have committed. */
export function keepRecipe(
  owners: Owners & { hasClientTools: boolean },
  { turn, parts }: Recipe,
  facts: ModelFacts,
  quirks: string[],
  leadSections?: ContextSection[],
) {
  const { agentId, sessionId, hasClientTools } = owners
  const { setup, instructions, ...others } = parts
  const statements: Statement<unknown>[] = []
  const agentsParts: string[] = []
  const keep = (ownerId: string, value: object) => {
    const json = JSON.stringify(value)
    const hash = sha256(json).slice(0, 22)
    if (ownerId === agentId) agentsParts.push(ownerId + hash)
    if (!stored.has(ownerId + hash))
      statements.push(sql`
        insert into request_parts (owner_id, hash, value)
        select ${ownerId}, ${hash}, ${json}::text::json from sessions where id = ${sessionId} for key share on conflict do nothing`)
    return hash
  }
  const isPersonal = mayBePersonal(parts, hasClientTools)
  const shared = keep(agentId, { facts, instructions, ...(!isPersonal && { setup }) })
  const own = Object.entries({ ...others, ...(isPersonal && { setup }) }).flatMap(([name, value]) =>
    value == null ? [] : keep(sessionId, { [name]: value }),
  )
  const recipe: StoredRecipe = { turn, shared, ...(own.length > 0 && { own }), ...(quirks.length > 0 && { quirks }) }
  const isAgents = !isPersonal && leadSections?.every(({ kind }) => ['INSTRUCTIONS', 'SKILLS', 'TOOLS'].includes(kind))
  const lead = leadSections && keep(isAgents ? agentId : sessionId, { sections: leadSections })
  function committed() {
    for (const key of agentsParts) stored.set(key, true)
  }
  return { recipe, lead, statements, committed }
}

export async function readParts(db: Executor, { agentId, sessionId }: Owners, { shared, own = [] }: StoredRecipe) {
  const rows = await db.all(sql<{ value: Partial<RecipeParts> }>`
    select value from request_parts
    where owner_id = ${agentId} and hash = ${shared} or owner_id = ${sessionId} and hash = any(${own}::text[])`)
  return rows.length === 1 + own.length
    ? (Object.assign({}, ...rows.map(({ value }) => value)) as RecipeParts)
    : undefined
}

export function recipeOf(
  assignment: Assignment,
  context: ModelContext,
  setup: Setup,
  made: Omissions & { prefix: string },
): Recipe {
  const { agent, session, history, task } = assignment
  const { summary, coversThrough, pinnedMessageId, shortenedThrough } = context.compaction
  const from = history.find(({ sequence }) => sequence > coversThrough)?.sequence ?? coversThrough + 1
  const { historyMessages } = agent.runtimeConfig
  return {
    turn: { ...made, from, through: history.at(-1)?.sequence ?? 0, summaryTokens: context.summaryTokens },
    parts: {
      setup: { ...setup, agent: { skills: agent.skills, runtimeConfig: { historyMessages } } },
      instructions: task.eval ? agent.instructions : undefined,
      projectProfile: session.projectProfile,
      compaction: context.compacted ? { summary, coversThrough, pinnedMessageId, shortenedThrough } : undefined,
    },
  }
}
