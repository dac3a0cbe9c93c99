import { createHash } from 'node:crypto'
import type { WorkDir } from '../directories/work-dir.js'
import type { Ending, Reporter } from '../reporting/reporter.js'
import type { Claim, DaemonSettings } from '../settings.js'
import { endingOf, spentSince, totalsOf } from './ending.js'
import type { Permissions } from './permissions.js'
import { type Outcome, runProgram } from './run-program.js'

interface Turn {
  claim: Claim
  dir: WorkDir
  permissions: Permissions
  instructionsFile: string
  reporter: Reporter
  signal: AbortSignal
  hurry: AbortSignal
}

/** A value shares an argument with its flag, so that none can be taken for a flag. */
function argumentsOf({ claim, permissions, instructionsFile }: Turn, resume: string | undefined): string[] {
  const values = {
    'output-format': 'stream-json',
    'permission-mode': permissions.permissionMode,
    allowedTools: permissions.allowedTools.join(','),
    'append-system-prompt-file': instructionsFile,
    model: claim.model?.replace(/^anthropic\//, ''),
    'max-turns': claim.maxIterations,
    'max-budget-usd': claim.maxCostUsd,
    resume,
  }
  const flags = Object.entries(values).flatMap(([flag, value]) => (value ? `--${flag}=${value}` : []))
  return ['-p', '--verbose', '--include-partial-messages', ...flags]
}

/** A resumed session may keep the system prompt that it began with, so new instructions go before the prompt too. */
function promptOf({ prompt, instructions }: Claim, restate: boolean): string {
  if (restate)
    return `Your instructions have changed. From now on they are:\n\n<instructions>\n${instructions}\n</instructions>\n\n${prompt}`
  // Claude Code would take it for one of its commands.
  return /^\s*[/!]/.test(prompt) ? `The task:\n\n${prompt}` : prompt
}

const lostItsSession = ({ result, stderr }: Outcome) =>
  result?.subtype !== 'success' && /No conversation found with session ID/.test(`${stderr} ${result?.errors}`)

/** Gives the task to Claude Code: in the session that the directory had, or else in a new one. */
export async function converse(settings: DaemonSettings, turn: Turn): Promise<Ending> {
  const { claim, dir, reporter, signal, hurry } = turn
  const instructionsHash = createHash('sha256').update(claim.instructions).digest('hex')

  async function attempt(resume?: string): Promise<Outcome> {
    if (!resume) await dir.note({ agentSessionId: undefined, totals: undefined, instructionsHash })
    return runProgram(settings, {
      args: argumentsOf(turn, resume),
      cwd: dir.path,
      prompt: promptOf(claim, dir.notes.instructionsHash !== instructionsHash),
      reporter,
      signal,
      hurry,
      async onSession(agentSessionId) {
        await dir.note({ agentSessionId })
        reporter.note({ agentSessionId })
      },
    })
  }

  const resume = claim.priorSessionId === dir.notes.agentSessionId ? dir.notes.agentSessionId : undefined
  let outcome = await attempt(resume)
  if (resume && lostItsSession(outcome)) outcome = await attempt()

  const { result, exit, stderr } = outcome
  const lastWords = stderr.trim() && ` It printed: ${stderr.trim()}`
  if (!result) return { error: `The agent program ended with ${exit} and gave no result.${lastWords}` }
  const [ending, totals] = [endingOf(result), totalsOf(result)]
  const usage = totals && spentSince(dir.notes.totals, totals)
  await dir.note({ ...(totals && { totals }), ...(!ending.error && { instructionsHash }) })
  return { ...ending, usage }
}
