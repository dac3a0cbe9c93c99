import { RunwireError } from 'runwire/client'
import type { ToolPolicyInput } from './agents.generated.js'

/** A policy is written as a line: a tool's name or pattern, and one of these words. */
export const rules = {
  allow: { policy: 'ALLOW', approver: 'REQUESTER', inWords: 'Runs without asking' },
  ask: { policy: 'ASK', approver: 'REQUESTER', inWords: 'Asks whoever sent the task' },
  staff: { policy: 'ASK', approver: 'STAFF', inWords: 'Asks staff' },
  deny: { policy: 'DENY', approver: 'REQUESTER', inWords: 'Is denied' },
} as const

export const linesOf = (policies: readonly ToolPolicyInput[] | null | undefined) =>
  (policies ?? []).map(({ tools, policy, approver }) => {
    const word = policy.toLowerCase()
    if (approver !== 'STAFF') return `${tools} ${word}`
    return policy === 'ASK' ? `${tools} staff` : `${tools} ${word} staff`
  })

export const policiesIn = (text: string): ToolPolicyInput[] =>
  text.split('\n').flatMap((line, index) => {
    if (!line.trim()) return []
    const [, tools, word = '', byStaff] = /^\s*(\S+)\s+(allow|ask|staff|deny)(\s+staff)?\s*$/i.exec(line) ?? []
    const message = `Line ${index + 1} must be a tool, and then allow, ask, staff or deny.`
    if (!tools) throw new RunwireError('BAD_USER_INPUT', message, { field: 'toolPolicies' })
    const { policy, approver } = rules[word.toLowerCase() as keyof typeof rules]
    return { tools, policy, approver: byStaff ? 'STAFF' : approver }
  })
