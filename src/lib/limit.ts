import { RunwireError } from './errors.js'

/** A bound that the operator can change. Its refusal names the setting and its value. */
export class Limit {
  constructor(
    readonly setting: string,
    readonly value: number,
  ) {}

  check(amount: number, what: string): void {
    if (amount > this.value) throw this.refusal(what)
  }

  checkBytes(text: string | null | undefined, field: string): void {
    if (text) this.check(Buffer.byteLength(text), `The size of ${field} in bytes`)
  }

  refusal(what: string): RunwireError {
    return new RunwireError('LIMIT_EXCEEDED', `${what} is over the limit of ${this.value} (${this.setting}).`, {
      limit: this.setting,
      value: this.value,
    })
  }

  /** For a limit that time will make room under. */
  refusalForNow(what: string, retryAfterSeconds: number): RunwireError {
    const { message, details } = this.refusal(what)
    return new RunwireError('RATE_LIMITED', message, { ...details, retryAfterSeconds })
  }
}

const megabyte = 1024 * 1024

export const limitDefaults = {
  requestBytes: 32 * megabyte,
  requestValues: 200_000,
  responseBytes: 64 * megabyte,
  requestsPerMinute: 30_000,
  endUserRequestsPerMinute: 300,
  socketMessageBytes: megabyte,
  messageBytes: megabyte,
  jsonBytes: 64 * 1024,
  skillFiles: 256,
  skillBytes: 8 * megabyte,
  documentBytes: 5 * megabyte,
  knowledgeFiles: 1000,
  queryBytes: 128 * 1024,
  queryTokens: 5000,
  queryDepth: 15,
  queryCost: 250_000,
  socketSubscriptions: 200,
  sessionTasks: 100,
  reportEntries: 1000,
  agentTriggers: 50,
  triggerBodyBytes: 256 * 1024,
  triggerCallsPerMinute: 120,
  triggerTasks: 100,
  clientTools: 64,
  webhooks: 20,
  httpTools: 200,
  httpToolCalls: 100,
  identityProviders: 20,
  delegationDepth: 3,
  mcpConnections: 100,
  toolOutputChars: 100_000,
  toolOutputBytes: megabyte,
  imageBytes: 5 * megabyte,
  framesPerCall: 100,
  sessionFrames: 2000,
  sessionSegments: 20_000,
  attachments: 200,
  threadMessages: 10_000,
  fileBytes: 25 * megabyte,
  filePages: 2000,
  fileExpandedBytes: 200 * megabyte,
  fileSeconds: 120,
  fileMemoryBytes: 1024 * megabyte,
  userFileBytes: 250 * megabyte,
  messageFiles: 20,
  userMemories: 500,
  agentEvalCases: 1000,
  runningEvals: 10,
  endUserRuns: 10,
}

export type Limits = Record<keyof typeof limitDefaults, Limit>
