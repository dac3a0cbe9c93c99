import { plainLines } from '../../lib/text.js'
import type { Faults } from './faults.js'
import type { StoredAgent } from './read-workspace.js'
import type { AgentFile } from './shapes.js'
import { agentShape, differing, picked, profileDefaults, versionDefaults } from './shapes.js'
import { readYaml, toYaml } from './yaml-file.js'

const fenced = /^((?:[ \t]*\n)*---[ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/
const settingBelowFence = new RegExp(String.raw`^---[ \t]*\n+(${Object.keys(agentShape.shape).join('|')}):`, 'm')

const settingsWithoutFence = new RegExp(
  String.raw`^\s*(${Object.keys(agentShape.shape).join('|')}):[^]*?^---[ \t]*$`,
  'my',
)
const linesIn = (text: string) => text.split('\n').length - 1
/** Editors add and remove the blank lines around a body. */
const trimmed = (body: string) => body.replace(/^(?:[ \t]*\n)+/, '').trimEnd()

/** Reads `agents/NAME.md`: settings in the front matter, and instructions as the body. */
export function readAgentFile(path: string, name: string, text: string, faults: Faults): AgentFile | undefined {
  const [head = '', opening = '', yaml = ''] = fenced.exec(text) ?? []
  if (!text.trim()) return void faults.add(`${path}:1`, 'The file is empty')
  const stray = head ? null : (settingBelowFence.exec(text) ?? new RegExp(settingsWithoutFence).exec(text))
  if (stray)
    return void faults.add(
      `${path}:${linesIn(text.slice(0, stray.index)) + 1}`,
      'Front matter must start the file, between two lines of ---',
    )
  const read = readYaml(path, yaml, agentShape, faults, linesIn(opening))
  if (!read) return undefined
  const { value, at } = read
  const body = trimmed(text.slice(head.length))
  if (body && value.instructions !== undefined)
    return void faults.add(at('instructions'), 'Give instructions here or as the body, not both')
  const { runtime, paused, skills = [], triggers = [] } = value
  const settings = picked(versionDefaults, { instructions: body, ...value })
  return {
    at,
    name: value.name ?? name,
    profile: picked(profileDefaults, value),
    settings,
    runtime,
    paused,
    skills,
    triggers,
  }
}

/** It leaves out what is as by default. */
export function writeAgentFile(agent: StoredAgent, fileName: string): string {
  const { instructions, ...settings } = picked(versionDefaults, agent.version)
  const isExact = instructions === trimmed(plainLines(instructions))
  const triggers = agent.triggers.map(({ name, prompt, cron, timezone, enabled }) => ({
    name,
    ...differing({ cron, timezone: cron && timezone, enabled }, { cron: null, timezone: cron && 'UTC', enabled: true }),
    prompt,
  }))
  const lists = { skills: agent.version.skills.map(({ name }) => name), triggers }
  const fields = {
    ...differing(
      { name: agent.name, ...picked(profileDefaults, agent), paused: agent.paused },
      { name: fileName, ...profileDefaults, paused: false },
    ),
    ...(agent.runtime?.mode === 'LOCAL' && { runtime: agent.runtime.name }),
    ...differing({ ...settings, ...lists }, { ...versionDefaults, skills: [], triggers: [] }),
    ...(!isExact && { instructions }),
  }
  return `---\n${Object.keys(fields).length > 0 ? toYaml(fields) : ''}---\n${isExact && instructions ? `\n${instructions}\n` : ''}`
}
