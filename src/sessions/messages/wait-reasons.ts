import type { ToolUse, ToolUseWait } from './tables.js'

interface WaitReason {
  /** What ends the wait, as an error names it. */
  answeredBy: string
  /** Whether the call is being carried out meanwhile, and so may have had its effect. */
  runs: boolean
  /** The call's result after `inputTimeoutSeconds`. A wait that has one is a wait for input. */
  timedOut?: string
}

const waitReasons: Record<ToolUseWait, WaitReason> = {
  APPROVAL: { answeredBy: 'decideToolUse', runs: false, timedOut: 'Not run: nobody answered in time.' },
  CLIENT_RESULT: {
    answeredBy: 'submitToolResult',
    runs: true,
    timedOut: 'Outcome unknown: the client did not answer in time.',
  },
  CALLBACK: {
    answeredBy: 'a POST to its callbackUrl',
    runs: true,
    timedOut: "Outcome unknown: the tool's endpoint took the call on, and did not call back in time.",
  },
  DELEGATED_TASK: { answeredBy: 'its childTask', runs: true },
}

export const reasonOf = ({ awaiting }: ToolUse) => (awaiting ? waitReasons[awaiting] : undefined)

export const awaitsInput = (call: ToolUse) => reasonOf(call)?.timedOut !== undefined

export const mayHaveRun = (call: ToolUse) => call.status === 'RUNNING' || reasonOf(call)?.runs === true
