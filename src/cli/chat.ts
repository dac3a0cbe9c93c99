import { createInterface } from 'node:readline/promises'
import { text as readAll } from 'node:stream/consumers'
import type { Client, SessionEvent } from '../client/client.js'
import {
  CancelTaskDocument,
  ChatAgentsDocument,
  DecideToolUseDocument,
  SendMessageDocument,
} from '../client/operations.generated.js'
import { hasCode, SetupError } from '../lib/errors.js'
import { isBlank } from '../lib/text.js'
import { allNodes } from './all-nodes.js'
import { connect } from './connect.js'
import { EventPrinter, inert } from './event-printer.js'

export interface ChatOptions {
  agent?: string
  workspace?: string
  session?: string
}

type AwaitedCalls = Extract<SessionEvent, { __typename: 'InputRequested' }>['toolUses']

const exitCodes = { COMPLETED: 0, WAITING: 2, CANCELLED: 130 }

async function findAgent(client: Client, { agent: wanted, workspace: workspaceId }: ChatOptions): Promise<string> {
  const names: string[] = []
  const agents = allNodes(async (after) => (await client.request(ChatAgentsDocument, { workspaceId, after })).agents)
  for await (const { id, name } of agents) {
    if (!wanted || id === wanted || name.toLowerCase() === wanted.toLowerCase()) return id
    names.push(name)
  }
  throw new SetupError(
    names.length > 0 ? `There is no agent "${wanted}". There are: ${names.join(', ')}.` : 'The workspace has no agent.',
  )
}

/** Undefined after Ctrl-C or Ctrl-D. The terminal is held only while asking, so Ctrl-C is a signal at other times. */
function ask(prompt: string, history: string[] = []): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, history })
  return new Promise<string | undefined>((resolve) => {
    lines.once('close', () => resolve(undefined))
    lines.question(prompt).then(resolve, () => resolve(undefined))
  }).finally(() => lines.close())
}

class TerminalChat {
  private readonly met = new Set<string>()
  private readonly printer = new EventPrinter()

  constructor(
    private readonly client: Client,
    private target: { agentId?: string; sessionId?: string },
  ) {}

  get sessionId(): string | undefined {
    return this.target.sessionId
  }

  /** Streams one answer, and gives the exit code that fits its end. The first Ctrl-C cancels, and a second quits. */
  async turn(text: string): Promise<number> {
    const sent = this.client.request(SendMessageDocument, { input: { ...this.target, text, whenBusy: 'ENQUEUE' } })
    const cancel = () =>
      void sent
        .then(({ sendMessage }) => this.client.request(CancelTaskDocument, { id: sendMessage.task.id }))
        .catch(() => process.exit(130))
    process.once('SIGINT', cancel)
    try {
      const { task } = (await sent).sendMessage
      this.target = { sessionId: task.session.id }
      const { name, status } = task.agent
      if (status === 'OFFLINE' || status === 'PAUSED')
        this.printer.note(`${name} is ${status.toLowerCase()}, so the task waits.`)
      return await this.follow(task.id, cancel)
    } finally {
      process.off('SIGINT', cancel)
    }
  }

  /** A delegated task is followed too, since it may need an approval. Its answer is for its parent, and is not shown. */
  private async follow(taskId: string, cancel: () => void, delegated = false): Promise<number> {
    for await (const event of this.client.taskEvents(taskId, { giveUpAfterMs: 60_000 })) {
      if (!delegated || event.__typename.startsWith('ToolCall')) this.printer.print(event)
      if (event.__typename === 'TaskFinished') return exitCodes[event.task.status as keyof typeof exitCodes] ?? 1
      if (event.__typename !== 'InputRequested') continue
      // A parent's stream repeats what its children ask.
      const toolUses = event.toolUses.filter(({ id, awaiting }) => !this.met.has(`${id} ${awaiting}`))
      for (const { id, awaiting } of toolUses) this.met.add(`${id} ${awaiting}`)
      if (this.mustLeaveWaiting(toolUses)) return exitCodes.WAITING
      for (const { toolName, awaiting } of toolUses)
        if (awaiting === 'CALLBACK') this.printer.note(`The task waits for ${toolName} to call back.`)
      if (!(await this.answer(toolUses))) cancel()
      for (const { childTask } of toolUses) {
        if (childTask && (await this.follow(childTask.id, cancel, true)) === exitCodes.WAITING) return exitCodes.WAITING
      }
    }
    return 1
  }

  /** With no terminal to ask at, or for what someone else must answer, waiting could take days. */
  private mustLeaveWaiting(toolUses: AwaitedCalls): boolean {
    const left = toolUses.filter(
      ({ awaiting, viewerCanDecide }) =>
        awaiting === 'CLIENT_RESULT' || (awaiting === 'APPROVAL' && !(process.stdin.isTTY && viewerCanDecide)),
    )
    for (const { id, toolName, awaiting } of left) {
      const mutation = awaiting === 'APPROVAL' ? 'decideToolUse' : 'submitToolResult'
      this.printer.note(`The task waits for ${mutation} on ${id} (${toolName}).`)
    }
    return left.length > 0
  }

  /** False if the user broke off. */
  private async answer(toolUses: AwaitedCalls): Promise<boolean> {
    for (const { id, toolName, input } of toolUses.filter(({ awaiting }) => awaiting === 'APPROVAL')) {
      this.printer.note()
      const call = inert(`${toolName} ${JSON.stringify(input)}`)
      const reply = await ask(`Allow ${call}? [y/N] `)
      if (reply === undefined) return false
      const decision = { toolUseId: id, approved: /^y(es)?$/i.test(reply.trim()) }
      await this.client.request(DecideToolUseDocument, { input: decision }).catch((error: unknown) => {
        if (!hasCode(error, 'CONFLICT')) throw error
        this.printer.note('It had already been answered.')
      })
    }
    return true
  }
}

/** With text, or with input that is no terminal, one turn. Otherwise a conversation. */
export async function chat(words: string[], options: ChatOptions): Promise<void> {
  const { session } = options
  const client = connect()
  const conversation = new TerminalChat(
    client,
    session ? { sessionId: session } : { agentId: await findAgent(client, options) },
  )
  if (words.length > 0 || !process.stdin.isTTY) {
    process.exitCode = await conversation.turn(words.length > 0 ? words.join(' ') : await readAll(process.stdin))
  } else {
    process.stderr.write('Ctrl-C stops an answer. Ctrl-D leaves.\n')
    const history: string[] = []
    for (let line = await ask('\n> ', history); line !== undefined; line = await ask('\n> ', history)) {
      if (!isBlank(line)) await conversation.turn(line)
    }
  }
  if (process.stderr.isTTY && conversation.sessionId) {
    new EventPrinter().note(`\nTo carry on: npx runwire chat --session ${conversation.sessionId}`)
  }
}
