import { RunwireError, SetupError } from '../lib/errors.js'
import { inertLine, LoadReport, say } from './load-report.js'
import { patientClient } from './load-requests.js'
import { checkProject } from './project/check-project.js'
import { checkToolNames } from './project/check-tool-names.js'
import { Faults } from './project/faults.js'
import { planAgents, planCases } from './project/plan-agents.js'
import { planDocs, planSkills, planTools, pruneResources } from './project/plan-resources.js'
import { ProjectReader } from './project/read-project.js'
import { readWorkspace } from './project/read-workspace.js'
import type { Step } from './project/step.js'

export interface ApplyOptions {
  workspace?: string
  dryRun?: boolean
  prune?: boolean
  draft?: boolean
}

const done = { create: 'Created', update: 'Updated', draft: 'Drafted', delete: 'Deleted' }

const inWords = ({ subject, fields }: Step) => (fields ? `${subject} (${fields.join(', ')})` : subject)

async function take(step: Step): Promise<void> {
  const more = await step.run().catch((error: unknown) => {
    if (!(error instanceof RunwireError)) throw error
    const cause = inertLine(
      `${step.at ? `${step.at()}: ` : ''}Could not ${step.verb} ${step.subject}. ${error.message}`,
    )
    throw new SetupError(`${cause}\nThe changes above were made. Run it again for the rest.`)
  })
  say(`${done[step.verb]} ${inWords(step)}.${typeof more === 'string' ? ` ${more}` : ''}`)
}

/** Makes the workspace as the files of a folder describe it. */
export async function apply(
  folder: string,
  { workspace: workspaceId, dryRun, prune, draft }: ApplyOptions,
): Promise<void> {
  const [report, faults] = [new LoadReport('Files'), new Faults()]
  const project = await new ProjectReader(folder, faults, report, prune).read()
  // A file that could not be read would make others seem to name what is not there.
  faults.throwIfAny()
  const remote = { ...patientClient(report), workspaceId }
  const stored = await readWorkspace(remote)
  await checkProject({ project, stored, faults, prune }, remote)
  checkToolNames({ project, stored, faults }, report)
  faults.throwIfAny()

  const skillIds = new Map(stored.skills.map(({ name, id }) => [name, id]))
  const agentIds = new Map(stored.agents.map(({ name, id }) => [name.toLowerCase(), id]))
  const planning = { ...remote, project, stored, prune, draft, skillIds, agentIds }
  const planned = [planTools, planSkills, planDocs, planAgents].flatMap((plan) => plan(planning))
  planned.push(...(await planCases(planning)), ...pruneResources(planning))
  const steps = planned.filter(({ isLive }) => !(draft && isLive))
  for (const step of planned)
    if (draft && step.isLive) say(`Left for a run without --draft: ${step.verb} ${inWords(step)}.`)
  if (steps.length === 0) return void say('Nothing to change.')
  if (dryRun) {
    for (const step of steps) say(`Would ${step.verb} ${inWords(step)}.`)
    return
  }

  for (const { prepare, at } of steps) if (prepare) await faults.catching(at?.() ?? folder, prepare)
  faults.throwIfAny()
  for (const step of steps) await take(step)
}
