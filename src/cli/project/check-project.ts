import { z } from 'zod'
import { nextRunAt } from '../../automation/triggers/schedule.js'
import { parseRuntimeConfig } from '../../catalog/agent-input.js'
import { CheckSettingsDocument } from '../../client/project.generated.js'
import { unique } from '../../lib/collections.js'
import { messageOf } from '../../lib/errors.js'
import { pathInFolder } from '../../lib/file-path.js'
import { label, parseInput } from '../../lib/input.js'
import { compileInputSchema } from '../../lib/tool-spec.js'
import { newToolInput } from '../../tools/http/http-tools.js'
import type { Faults } from './faults.js'
import type { Project } from './read-project.js'
import type { Remote, StoredWorkspace } from './read-workspace.js'
import { findNamed } from './read-workspace.js'
import type { AgentFile, ToolFile } from './shapes.js'

export interface Checking {
  project: Project
  stored: StoredWorkspace
  faults: Faults
  prune?: boolean
}

async function checkAgent({ project, stored, faults, prune }: Checking, agent: AgentFile): Promise<void> {
  const { at, settings, runtime } = agent
  await faults.catching(at('name'), () => parseInput(z.object({ name: label }), agent))
  await faults.catching(at('runtimeConfig'), () => parseRuntimeConfig(runtime ?? null, settings.runtimeConfig))
  const triggers = agent.triggers.map((trigger, index) => ({
    ...trigger,
    at: (...keys: PropertyKey[]) => at('triggers', index, ...keys),
  }))
  for (const text of [settings.instructions, ...triggers.map(({ prompt }) => prompt)])
    if (Buffer.byteLength(text) > stored.limits.messageBytes)
      faults.add(at(), `A text is over ${stored.limits.messageBytes} bytes`)
  const runtimes = stored.runtimes.filter(({ name }) => name === runtime)
  if (runtime && runtimes.length !== 1)
    faults.add(at('runtime'), `The workspace has ${runtimes.length} LOCAL runtimes named ${runtime}, and must have one`)

  const skills = [...(project.skills ?? []), ...(prune && project.skills ? [] : stored.skills)]
  for (const [index, wanted] of agent.skills.entries())
    if (!skills.some(({ name }) => name === wanted))
      faults.add(at('skills', index), `There is no skill named ${wanted}`)
  faults.refuseTwins(triggers, ({ name }) => `The trigger ${name.toLowerCase()}`)
  for (const { name, cron, timezone, at } of triggers) {
    if (cron) await faults.catching(at('cron'), () => nextRunAt(cron, timezone ?? 'UTC', new Date()))
    else if (timezone) faults.add(at('timezone'), 'timezone is only for a trigger with a cron')
    const before = findNamed(findNamed(stored.agents, agent.name)?.triggers, name)
    if (before && Boolean(before.cron) !== Boolean(cron))
      faults.add(at(), 'A trigger cannot gain or lose its cron. Give the new one another name')
  }
}

/** Puts the environment's values into the tool's URL. Where one is not set, a tool that exists keeps its URL. */
function resolveUrl({ stored, faults }: Checking, tool: ToolFile): void {
  const unset: string[] = []
  const url = tool.url.replace(/\$\{(\w+)\}/g, (_whole, name: string) => process.env[name] || String(unset.push(name)))
  const kept =
    unset.length > 0 && /^\$\{\w+\}$/.test(tool.url) && stored.tools.find(({ name }) => name === tool.name)?.url
  if (unset.length > 0 && !kept) faults.add(tool.at('url'), `The environment variable ${unset[0]} is not set`)
  tool.url = kept || (unset.length > 0 ? '' : URL.canParse(url) ? new URL(url).href : url)
}

/** Finds what the server would refuse, so that a run changes all or, for a bad file, nothing. */
export async function checkProject(checking: Checking, { request, workspaceId }: Remote): Promise<void> {
  const { project, stored, faults, prune } = checking
  const { agents = [], skills = [], docs = [], tools = [], cases = [] } = project
  faults.refuseTwins(agents, ({ name }) => `The agent ${name.toLowerCase()}`)
  faults.refuseTwins(skills, ({ name }) => `The skill ${name}`)
  faults.refuseTwins(docs, ({ key }) => `The document ${key}`)
  faults.refuseTwins(tools, ({ name }) => `The tool ${name}`)
  faults.refuseTwins(cases, ({ agent, name }) => `The case ${name} of ${agent.toLowerCase()}`)
  for (const agent of agents) await checkAgent(checking, agent)
  for (const { at, key } of docs)
    await faults.catching(at(), () => parseInput(z.object({ key: pathInFolder }), { key }))
  for (const tool of tools) {
    resolveUrl(checking, tool)
    await faults.catching(tool.at('name'), () => parseInput(newToolInput.pick({ name: true }), tool))
    await compileInputSchema(tool.inputSchema).catch((error: unknown) =>
      faults.add(tool.at('inputSchema'), `inputSchema ${messageOf(error)}`),
    )
  }
  for (const { agent, at } of cases) {
    const [own, known] = [
      findNamed(agents, agent),
      prune && project.agents ? undefined : findNamed(stored.agents, agent),
    ]
    if (!own && !known)
      faults.add(at(), `There is no agent named ${agent}. Name the file after its agent, or give \`agent\``)
    else if (own ? own.runtime : known?.runtime?.mode === 'LOCAL')
      faults.add(at(), `${agent} is on a LOCAL runtime, and cannot have eval cases`)
  }

  const usesOf = (values: (string | null | false)[], place: string) =>
    values.flatMap((value) => (value ? { value, place } : []))
  const isNew = (tool: ToolFile, field: 'name' | 'url') =>
    !stored.tools.some((one) => one.name === tool.name && one[field] === tool[field])
  const uses = {
    models: agents.flatMap(({ settings, at }) => [
      ...usesOf([settings.model], at('model')),
      ...usesOf(settings.fallbackModels, at('fallbackModels')),
    ]),
    toolUrls: tools.flatMap((tool) => usesOf([isNew(tool, 'url') && tool.url], tool.at('url'))),
    toolNames: tools.flatMap((tool) => usesOf([isNew(tool, 'name') && tool.name], tool.at('name'))),
  }
  const values = Object.fromEntries(
    Object.entries(uses).map(([kind, all]) => [kind, unique(all.map(({ value }) => value))]),
  )
  for (const { value, problem } of (await request(CheckSettingsDocument, { workspaceId, ...values })).checkSettings)
    for (const { place } of Object.values(uses)
      .flat()
      .filter((use) => use.value === value))
      faults.add(place, problem)
}
