// The steps for agents, and for their triggers and eval cases.

import type { StoredVersionFragment } from '../../client/project.generated.js'
import {
  CreateAgentDocument,
  CreateCaseDocument,
  CreateTriggerDocument,
  DeleteAgentDocument,
  DeleteCaseDocument,
  DeleteTriggerDocument,
  DraftAgentDocument,
  UpdateAgentDocument,
  UpdateCaseDocument,
  UpdateTriggerDocument,
} from '../../client/project.generated.js'
import { unique } from '../../lib/collections.js'
import { found } from '../../lib/errors.js'
import { readableOf } from './plan-resources.js'
import type { StoredAgent } from './read-workspace.js'
import { findNamed, readConversation } from './read-workspace.js'
import type { AgentFile } from './shapes.js'
import { differing } from './shapes.js'
import type { Planning, Step } from './step.js'
import { pruning, secretNote } from './step.js'

const note = 'Applied from files.'
const idOf = ({ agentIds }: Planning, name: string) => found(agentIds.get(name.toLowerCase()), `The agent ${name} was`)
const skillIdsOf = ({ skillIds }: Planning, { skills }: AgentFile) =>
  skills.map((name) => found(skillIds.get(name), `The skill ${name} was`))

/** The names of the settings in which a version is not as the files have it. */
function versionChanges({ project, stored }: Planning, agent: AgentFile, version: StoredVersionFragment): string[] {
  const skills = unique(agent.skills).flatMap(
    (name) => [...(project.skills ?? []), ...stored.skills].find((skill) => skill.name === name) ?? [],
  )
  const [wanted, held] = [skills, version.skills].map((all) => all.map(readableOf).sort())
  return Object.keys(differing({ ...agent.settings, skills: wanted }, { ...version, skills: held }))
}

function planAgent(planning: Planning, agent: AgentFile, before: StoredAgent | undefined): Step[] {
  const { project, stored, request, workspaceId, draft } = planning
  const { name, at, settings, paused } = agent
  const runtimeId = stored.runtimes.find((runtime) => runtime.name === agent.runtime)?.id ?? null
  const [subject, profile] = [`agent ${name}`, { name, ...agent.profile, runtimeId }]
  const version = () => ({ ...settings, skillIds: skillIdsOf(planning, agent) })
  if (!before) {
    async function run() {
      const { id } = (await request(CreateAgentDocument, { input: { workspaceId, ...profile, ...version() } }))
        .createAgent.agent
      planning.agentIds.set(name.toLowerCase(), id)
      if (paused) await request(UpdateAgentDocument, { id, input: { paused } })
    }
    return [{ verb: 'create', subject, at, isLive: false, run }]
  }

  const { id } = before
  const changes = differing(
    { ...profile, paused },
    { ...before, runtimeId: before.runtime?.mode === 'LOCAL' ? before.runtime.id : null },
  )
  // `runwire eval` takes the newest draft, so that must be the one that the files describe.
  const changed = versionChanges(planning, agent, (draft && before.draft) || before.version)
  const fields = [...Object.keys(changes), ...(draft ? [] : changed)]
  const update = () => request(UpdateAgentDocument, { id, input: { ...changes, ...version(), note } })
  async function store() {
    const skillFolders = project.skills
      ?.filter((skill) => agent.skills.includes(skill.name))
      .map(({ folder }) => ({ files: folder }))
    const { draftAgentVersion } = await request(DraftAgentDocument, {
      agentId: id,
      input: { ...version(), note },
      skillFolders,
    })
    return `It is version ${draftAgentVersion.version.number}.`
  }
  return [
    ...(fields.length > 0 ? [{ verb: 'update', subject, fields, at, isLive: true, run: update } as const] : []),
    ...(draft && changed.length > 0
      ? [{ verb: 'draft', subject, fields: changed, at, isLive: false, run: store } as const]
      : []),
  ]
}

function planTriggers(planning: Planning, agent: AgentFile, stored: StoredAgent['triggers'] = []): Step[] {
  const { request } = planning
  const subjectOf = (name: string) => `trigger ${name} of ${agent.name}`
  const steps = agent.triggers.flatMap(({ enabled, ...given }, index): Step[] => {
    const trigger = { ...given, timezone: given.cron && (given.timezone ?? 'UTC') }
    const step = { subject: subjectOf(trigger.name), at: () => agent.at('triggers', index), isLive: true }
    const before = findNamed(stored, trigger.name)
    async function create() {
      const input = {
        ...trigger,
        agentId: idOf(planning, agent.name),
        kind: trigger.cron ? 'CRON' : 'WEBHOOK',
      } as const
      const made = (await request(CreateTriggerDocument, { input })).createTrigger
      if (!enabled) await request(UpdateTriggerDocument, { id: made.trigger.id, input: { enabled } })
      return made.url && secretNote('URL', made.url)
    }
    if (!before) return [{ ...step, verb: 'create', run: create }]
    const input = differing({ ...trigger, enabled }, before)
    const fields = Object.keys(input)
    return fields.length > 0
      ? [{ ...step, verb: 'update', fields, run: () => request(UpdateTriggerDocument, { id: before.id, input }) }]
      : []
  })
  const hasFile = ({ name }: { name: string }) => Boolean(findNamed(agent.triggers, name))
  return [
    ...pruning(planning, stored, hasFile, ({ id, name }) => ({
      subject: subjectOf(name),
      run: () => request(DeleteTriggerDocument, { id }),
    })),
    ...steps,
  ]
}

export function planAgents(planning: Planning): Step[] {
  const { project, stored, request } = planning
  const steps = (project.agents ?? []).flatMap((agent) => {
    const before = findNamed(stored.agents, agent.name)
    return [...planAgent(planning, agent, before), ...planTriggers(planning, agent, before?.triggers)]
  })
  const hasFile = project.agents && (({ name }: StoredAgent) => Boolean(findNamed(project.agents, name)))
  return [
    ...steps,
    ...pruning(planning, stored.agents, hasFile, ({ id, name }) => ({
      subject: `agent ${name}`,
      run: () => request(DeleteAgentDocument, { id }),
    })),
  ]
}

/** A case that was copied from a conversation keeps that, and is never pruned: an export leaves it out. */
export async function planCases(planning: Planning): Promise<Step[]> {
  const { project, stored, request } = planning
  const steps: Step[] = []
  for (const { at, agent, name, checks, prompt, conversation = null } of project.cases ?? []) {
    const step = { subject: `case ${name} of ${agent}`, at, isLive: false }
    const before = findNamed(stored.agents, agent)?.cases.find((one) => one.name === name)
    if (!before) {
      const run = () =>
        request(CreateCaseDocument, { input: { agentId: idOf(planning, agent), name, checks, prompt, conversation } })
      steps.push({ ...step, verb: 'create', run })
      continue
    }
    const wanted = before.copied ? { checks } : { checks, prompt, conversation }
    const input = differing(wanted, {
      ...before,
      conversation: !before.copied && (await readConversation(planning, before.id)),
    })
    const fields = Object.keys(input)
    if (fields.length > 0)
      steps.push({ ...step, verb: 'update', fields, run: () => request(UpdateCaseDocument, { id: before.id, input }) })
  }
  const staying = stored.agents.filter(({ name }) => !project.agents || findNamed(project.agents, name))
  const written = staying.flatMap((agent) =>
    agent.cases.filter(({ copied }) => !copied).map((one) => ({ ...one, agent: agent.name })),
  )
  const keyOf = ({ agent, name }: Record<'agent' | 'name', string>) => JSON.stringify([agent.toLowerCase(), name])
  const keys = new Set(project.cases?.map(keyOf))
  const pruned = pruning(
    planning,
    written,
    project.cases && ((one) => keys.has(keyOf(one))),
    ({ id, name, agent }) => ({
      subject: `case ${name} of ${agent}`,
      run: () => request(DeleteCaseDocument, { id }),
    }),
  )
  return [...pruned, ...steps]
}
