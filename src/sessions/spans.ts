// A span is recorded once its end has been committed, from what is stored. So a crash or a wait in between loses none.

import { sql } from 'kysely'
import { query } from '../db/query.js'
import { firstChars } from '../lib/text.js'
import { legalToolName } from '../lib/tool-spec.js'
import type { PastSpan } from '../lib/tracer.js'
import { finishReasonOf, providerNameOf } from '../models/gen-ai.js'
import type { LockedSession } from './locked-session.js'
import type { ToolUse } from './messages/tables.js'
import type { TaskState } from './session-state.js'
import type { Run, Task } from './tables.js'
import type { TaskEnd } from './tasks/task-end.js'

interface TaskRow extends Pick<Task, 'createdAt' | 'prompt' | 'source' | 'model'> {
  agentName: string
  version: number | null
}

/** The runs of a task, and the time before each in which it had no worker. */
function stretchesOf(runs: Run[], from: Date, end: Date): PastSpan[] {
  return runs.flatMap(({ id, number, startedAt, endedAt, lost }, index) => {
    const attributes = { 'runwire.run.number': number }
    const idleFrom = runs[index - 1]?.endedAt ?? from
    return [
      { id: `before ${id}`, name: index === 0 ? 'queue' : 'wait', start: idleFrom, end: startedAt, attributes },
      { id, name: 'run', start: startedAt, end: endedAt ?? end, error: lost ? 'RUNTIME_LOST' : null, attributes },
    ]
  })
}

const textMessages = (role: string, content: string, more = {}) =>
  JSON.stringify([{ role, parts: [{ type: 'text', content }], ...more }])

export function traceTask({ core, tx, state, now }: LockedSession, task: TaskState, end: TaskEnd): void {
  const { tracer } = core
  if (!tracer) return
  // Read now, since the transaction may go on to delete the rows. A failure is the transaction's, which reports it.
  const reading = Promise.all([
    tx.first(sql<TaskRow>`
      select tasks.created_at, prompt, source, model, name as agent_name,
        (select number from agent_versions where id = agent_version_id) as version
      from tasks join agents on agents.id = agent_id where tasks.id = ${task.id}`),
    tx.all(query.selectFrom('runs').selectAll().where('taskId', '=', task.id).orderBy('number')),
  ])
  reading.catch(() => {})

  tx.beforeCommit(async () => {
    const [row, runs] = await reading
    if (!row) return
    const whole: PastSpan = {
      id: task.id,
      name: `invoke_agent ${row.agentName}`,
      start: row.createdAt,
      end: now,
      error: end.status === 'FAILED' ? end.code : null,
      attributes: {
        'gen_ai.operation.name': 'invoke_agent',
        'gen_ai.provider.name': row.model && providerNameOf(row.model),
        'gen_ai.agent.id': state.agentId,
        'gen_ai.agent.name': row.agentName,
        'gen_ai.agent.version': row.version?.toString(),
        'gen_ai.conversation.id': state.id,
        'runwire.workspace.id': state.workspaceId,
        'runwire.task.id': task.id,
        'runwire.task.source': row.source,
        'runwire.task.status': end.status,
      },
      content: () => ({
        'gen_ai.input.messages': textMessages('user', row.prompt),
        'gen_ai.output.messages':
          end.status === 'COMPLETED'
            ? textMessages('assistant', end.result, { finish_reason: finishReasonOf(end.stopReason) })
            : null,
      }),
    }
    tx.afterCommit(() => {
      for (const span of [whole, ...stretchesOf(runs, row.createdAt, now)]) tracer.record(task, span)
    })
  })
}

/** A call that the worker did not run lasts from the response that asked for it. */
export function traceCall(
  { core, tx, head, now }: LockedSession,
  call: ToolUse,
  outcome: { text: string; isError: boolean; startedAt?: number },
): void {
  const { tracer } = core
  if (!tracer || !head) return
  const { toolName, callId, input } = call.body
  const name = legalToolName.test(toolName) ? toolName : '?'
  const span: PastSpan = {
    id: call.id,
    name: `execute_tool ${name}`,
    start: outcome.startedAt ?? call.createdAt,
    end: now,
    error: outcome.isError ? 'tool_error' : null,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.call.id': firstChars(callId, 200),
      'gen_ai.tool.type': 'function',
      'runwire.tool_use.id': call.id,
      'runwire.tool_use.waited_for': call.awaiting,
    },
    content: () => ({ 'gen_ai.tool.call.arguments': JSON.stringify(input), 'gen_ai.tool.call.result': outcome.text }),
  }
  tx.afterCommit(() => tracer.record(head, span))
}
