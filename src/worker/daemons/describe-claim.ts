import { buildPreamble } from '../../context/preamble.js'
import { pageContextLead, tagged } from '../../context/sections.js'
import { query } from '../../db/query.js'
import { describeBlock } from '../../recordings/labels.js'
import type { LockedSession } from '../../sessions/locked-session.js'
import { ofType } from '../../sessions/messages/parts.js'
import type { Brief } from '../../sessions/runs/brief.js'

/** What a daemon is told of a task. */
export async function describeClaim({ tx, core }: LockedSession, brief: Brief, runId: string, leftUsd: number | null) {
  const { task, agent, session, model } = brief
  const places = query.selectFrom('daemonSessions').selectAll().where('sessionId', '=', task.sessionId)
  const prior = await tx.first(places.where('runtimeId', '=', agent.runtimeId))
  const parts = task.attached?.parts
  const leads = [
    ...ofType(parts, 'pageContext').map(({ text }) => tagged('page_context', pageContextLead, text)),
    ...ofType(parts, 'frame', 'transcript').map(describeBlock),
  ]
  // The daemon's program finds the skills in their folders.
  const speaker = { agent: { ...agent, skills: [] }, session }
  return {
    runId,
    taskId: task.id,
    sessionId: task.sessionId,
    prompt: [...leads, task.prompt].filter(Boolean).join('\n\n'),
    issueKey: task.issueKey,
    agentName: agent.name,
    instructions: buildPreamble(speaker, [], Number.POSITIVE_INFINITY, true).system,
    model,
    runtimeConfig: agent.runtimeConfig,
    maxIterations: agent.maxIterations,
    maxCostUsd: leftUsd,
    skills: agent.skills,
    priorSessionId: prior?.agentSessionId ?? null,
    priorWorkDir: prior?.workDir ?? null,
    leaseSeconds: core.jobs.leaseSeconds,
  }
}

export type Claim = Awaited<ReturnType<typeof describeClaim>>
