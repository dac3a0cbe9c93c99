import { actorOfPrincipal } from '../access/authenticate.js'
import { runEnded } from '../events/run-stream.js'
import { found, messageOf, RunwireError } from '../lib/errors.js'
import { unlessAborted } from '../lib/wait.js'
import type { LoopTools } from '../loop/loop.js'
import { toolFailed } from '../sessions/redaction.js'
import { readBrief } from '../sessions/runs/brief.js'
import type { MissingServer } from '../sessions/tables.js'
import { answeredLater, ToolFault } from '../tools/tool.js'
import type { Work } from './core.js'

const systemWords =
  /\bE(CONN[A-Z]+|TIMEDOUT|NOTFOUND|AI_AGAIN|[A-Z]+UNREACH|PIPE|NOENT|ACCES)\b|\w\.\w+:\d{2,5}\b|\n +at /

/** Such as a socket's or a driver's. Its words were not written for the model, which might pass them on. */
const isSystemError = (error: unknown) =>
  error instanceof Error &&
  !(error instanceof RunwireError) &&
  ('code' in error || error.cause !== undefined || systemWords.test(error.message))

const mayHaveActed = 'Outcome unknown: the tool failed, and may or may not have had its effect.'

/** A task keeps every MCP server that any of its steps went without, with the latest reason. */
async function recordMissing({ run, assignment: { task } }: Work, missing: MissingServer[]): Promise<void> {
  if (missing.every(({ server, reason }) => task.missingServers?.[server] === reason)) return
  const missingServers = {
    ...task.missingServers,
    ...Object.fromEntries(missing.map((one) => [one.server, one.reason])),
  }
  await run.write((session, state) => session.changeTask(state, { missingServers }))
  task.missingServers = missingServers
}

/** The task's tools, which act with its principal's current rights. */
export function toolsFor(work: Work): LoopTools {
  const { core, run, assignment, log } = work
  const { signal } = run
  return {
    async list() {
      const [http, { tools, guidance, missing }] = await Promise.all([
        run.patiently(() => core.httpCalls.toolsFor(assignment)),
        run.patiently(() => core.mcp.toolsFor(assignment, signal)),
      ])
      await recordMissing(work, missing)
      return core.toolbox.forTask(assignment, [...tools, ...http], guidance)
    },

    async authorize() {
      const { id, principal, workspaceId } = assignment.task
      const [brief, actor] = await run.patiently(() =>
        Promise.all([readBrief(core.db, id), actorOfPrincipal(core.db, principal, workspaceId)]),
      )
      if (!brief) throw runEnded
      work.actor = actor
      return brief.agent
    },

    async run({ id: toolUseId, body, status }, tool) {
      const context = {
        core,
        actor: found(work.actor, 'Requester'),
        assignment,
        toolUseId,
        inputJson: body.inputJson,
        startedBefore: status === 'RUNNING',
        signal,
        trace: core.tracer?.headersFor(assignment.task, toolUseId),
      }
      const startedAt = Date.now()
      const invoke = () => tool.run(body.input, context)
      try {
        signal.throwIfAborted()
        // A tool that ignores its signal must not hold the worker.
        const output = await unlessAborted(tool.readOnly ? run.patiently(invoke) : invoke(), signal)
        if (output === answeredLater) return undefined
        return { ...(typeof output === 'string' ? { text: output } : output), isError: false, startedAt }
      } catch (err) {
        signal.throwIfAborted()
        if (err instanceof ToolFault) return { text: err.message, isError: true, startedAt }
        log.warn({ err, tool: tool.name, toolUseId }, 'A tool failed')
        if (assignment.forEndUser && isSystemError(err))
          return { text: tool.readOnly ? toolFailed : mayHaveActed, isError: true, startedAt }
        return { text: messageOf(err), isError: true, thrown: true, startedAt }
      }
    },
  }
}
