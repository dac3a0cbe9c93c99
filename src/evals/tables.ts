import type { ColumnType, Generated, Selectable } from 'kysely'
import type { Principal } from '../access/actor.js'
import type { Tables } from '../db/query.js'
import type { ToolSpec } from '../models/provider.js'

export type Rating = 'UP' | 'DOWN'

/** Exactly one is set. */
export type Check = Partial<Record<'contains' | 'lacks' | 'callsTool' | 'avoidsTool' | 'rubric', string>>

/** Written as text, since drivers take a list for a Postgres array. */
type JsonList<Item> = ColumnType<Item[], string, string>

declare module '../db/query.js' {
  interface Tables {
    feedback: {
      id: string
      workspaceId: string
      agentId: string
      agentVersionId: string | null
      sessionId: string
      messageId: string
      authorId: string
      rating: Rating
      comment: string | null
      createdAt: Generated<Date>
    }
    evalCases: {
      id: string
      workspaceId: string
      agentId: string
      name: string
      prompt: string
      checks: JsonList<Check>
      /** The copy of its conversation, and the sequence there of the message to answer. What follows that is the recording. */
      sessionId: string | null
      askedAt: number | null
      sourceTaskId: string | null
      /** Whose conversation it is. It is erased with them. */
      subjectId: string | null
      /** Null lends it the rights of whoever starts the eval. */
      requester: Principal | null
      /** The MCP tools that the task was offered, for when their server is not there for the eval. */
      tools: ColumnType<ToolSpec[] | null, string | null, string | null>
      createdAt: Generated<Date>
    }
    evals: {
      id: string
      workspaceId: string
      agentId: string
      agentVersionId: string
      judgeModel: string
      starter: Principal
      createdAt: Generated<Date>
      finishedAt: Date | null
    }
    evalResults: {
      evalId: string
      number: number
      caseId: string
      subjectId: string | null
      name: string
      checks: JsonList<Check>
      state: 'WAITING' | 'ANSWERING' | 'JUDGING' | 'DONE'
      taskId: string | null
      judgeTaskId: string | null
      passed: boolean | null
      error: string | null
      failures: string[]
    }
  }
}

export type Feedback = Selectable<Tables['feedback']>
export type EvalCase = Selectable<Tables['evalCases']>
export type Eval = Selectable<Tables['evals']>
export type EvalResult = Selectable<Tables['evalResults']>
