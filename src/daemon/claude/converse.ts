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
    // Otherwise a classifier may approve commands during a plan, beyond what the machine's owner allows.
    settings: permissions.permissionMode === 'plan' && '{"useAutoModeDuringPlan":false}',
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

  let earlier: WorkDir['notes']['totals'] | 'unknown'

  async function attempt(resume?: string): Promise<Outcome> {
    const restate = resume !== undefined && dir.notes.instructionsHash !== instructionsHash
    earlier = resume ? (dir.notes.totals ?? 'unknown') : undefined
    // Should this run be cut off, the next knows neither the session's totals nor which instructions it took in.
    const unknown = { totals: undefined, ...(restate && { instructionsHash: undefined }) }
    await dir.note(resume ? unknown : { ...unknown, agentSessionId: undefined, instructionsHash })
    return runProgram(settings, {
      args: argumentsOf(turn, resume),
      cwd: dir.path,
      prompt: promptOf(claim, restate),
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

  const { result, exit, stderr, stray } = outcome
  const printed = `${stray}${stderr}`.trim()
  const lastWords = printed && ` It printed: ${printed}`
  if (!result) return { error: `The agent program ended with ${exit} and gave no result.${lastWords}` }
  const [ending, totals] = [endingOf(result), totalsOf(result)]
  // Without a total, the server keeps the sum of the run's messages.
  const usage = totals && earlier !== 'unknown' ? spentSince(earlier, totals) : undefined
  await dir.note({ ...(totals && { totals }), ...(!ending.error && { instructionsHash }) })
  return { ...ending, usage }
}
