import { SetupError } from '../lib/errors.js'
import { checkOfStoredSchema } from '../lib/tool-spec.js'
import type { ToolSpec } from '../models/provider.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import { fromCustom } from './custom.js'
import type { CustomTool } from './custom-tool.js'
import { delegate } from './delegate.js'
import { readKnowledge, saveKnowledge, searchKnowledge } from './knowledge-tools.js'
import { loadSkill } from './load-skill.js'
import { forget, remember, searchHistory } from './memory-tools.js'
import { readFile } from './read-file.js'
import { searchTranscript, viewFrames } from './recording-tools.js'
import { TaskTools } from './task-tools.js'
import type { Tool } from './tool.js'
import { getTask, listAgents, listTasks } from './workspace-tools.js'

const builtInTools = [
  loadSkill,
  searchKnowledge,
  readKnowledge,
  saveKnowledge,
  viewFrames,
  searchTranscript,
  listAgents,
  listTasks,
  getTask,
  delegate,
  remember,
  forget,
  searchHistory,
]

const fromClient = async (spec: ToolSpec): Promise<Tool> => ({
  ...spec,
  readOnly: false,
  answeredBy: 'client',
  faultIn: await checkOfStoredSchema(spec.inputSchema),
})

/** The tools that live in this node's own process. */
export class Toolbox {
  /** By name. */
  readonly tools: readonly Tool[]

  private constructor(tools: Tool[]) {
    this.tools = tools.sort((a, b) => (a.name < b.name ? -1 : 1))
    const twice = tools.find(({ name }, index) => name === tools[index + 1]?.name)
    if (twice) throw new SetupError(`Two tools are named ${twice.name}.`)
  }

  static async load(custom: readonly CustomTool[]): Promise<Toolbox> {
    const added = await Promise.all(custom.map(fromCustom))
    return new Toolbox([
      ...builtInTools.filter(({ name, yields }) => !yields || !added.some((tool) => tool.name === name)),
      ...added,
    ])
  }

  /** With the session's client tools, which never take the place of another. */
  async forTask(assignment: Assignment, remote: readonly Tool[], guidance: string): Promise<TaskTools> {
    const declared = await Promise.all((assignment.session.clientTools ?? []).map(fromClient))
    const own = [readFile, ...this.tools].filter((tool) => tool.appliesTo?.(assignment) ?? true)
    return new TaskTools(
      [...own.filter(({ yields }) => yields), ...declared, ...remote, ...own.filter(({ yields }) => !yields)],
      guidance,
    )
  }
}
