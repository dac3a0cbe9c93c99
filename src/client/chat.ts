import { conflict, hasCode, messageOf, RunwireError } from '../lib/errors.js'
import type { Client, Operation } from './client.js'
import { type ClientTool, declarationsOf, outcomeOf } from './client-tools.js'
import { applyEvent, type Conversation, emptyConversation, type Task } from './conversation.js'
import {
  AddFramesDocument,
  CancelTaskDocument,
  CreateSessionDocument,
  type CreateSessionInput,
  DecideToolUseDocument,
  DeclareToolsDocument,
  DeleteSessionDocument,
  ForkSessionDocument,
  RateMessageDocument,
  RetryTaskDocument,
  SendMessageDocument,
  type SendMessageInput,
  SubmitToolResultDocument,
} from './operations.generated.js'
import { afterTasks, readConversation, readHistory } from './read-conversation.js'
import { insist, type Patience } from './retries.js'

/** A session to carry on, or the settings of one that the first message starts. */
export type ChatOptions = ({ sessionId: string } | Omit<CreateSessionInput, 'clientTools'>) & {
  /** By name. They replace those that the session has. */
  tools?: Record<string, ClientTool>
}

export interface SendOptions extends Omit<SendMessageInput, 'sessionId' | 'agentId' | 'text' | 'waitSeconds'> {
  /** To attach, each in base64 or as a data URL. */
  images?: string[]
  /** To upload and attach, such as those of an `<input type="file">`. */
  files?: readonly File[]
}

export interface ChatState extends Required<Conversation> {
  /** Null until the first message is accepted. */
  sessionId: string | null
  loading: boolean
  /** False while it tries to reconnect. */
  connected: boolean
  /** Whether `loadEarlier` has messages to add. */
  hasEarlier: boolean
  /** What stopped it following the session, such as NOT_FOUND once that is deleted. */
  error: RunwireError | null
}

export const initialState = (sessionId: string | null): ChatState => ({
  ...emptyConversation,
  sessionId,
  loading: sessionId !== null,
  connected: true,
  hasEarlier: false,
  error: null,
})

/** How long an action keeps trying while the server is away. */
const patienceMs = 30_000

const tryMs = 15_000

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

/** One session, kept up to date, and what a user can do in it. */
export class Chat {
  /** A new object after every change. */
  state: ChatState
  private readonly listeners = new Set<(state: ChatState) => void>()
  private readonly closing = new AbortController()
  private readonly toolRuns = new Map<string, AbortController>()
  private sessionKey = randomKey()
  private starting: Promise<string> | undefined
  private earlier: string | undefined
  private tasksAtJoin: readonly Task[] = []

  constructor(
    private readonly client: Client,
    private readonly options: ChatOptions,
  ) {
    const sessionId = 'sessionId' in options ? options.sessionId : null
    this.state = initialState(sessionId)
    this.closing.signal.addEventListener(
      'abort',
      client.onConnection((connected) => this.update({ connected })),
    )
    if (sessionId) this.inBackground(this.join(sessionId))
  }

  /** Calls the listener after every change. Gives the function that stops that. */
  readonly subscribe = (listener: (state: ChatState) => void): (() => void) => {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  /** Gives the task's id once it is accepted. It is sent again if the answer is lost, and stored once. */
  async send(text: string, options: SendOptions = {}): Promise<string> {
    while (this.starting) await this.starting.catch(() => {})
    if (this.state.sessionId) return this.sendTo(this.state.sessionId, text, options)
    this.starting = this.startWith(text, options).finally(() => {
      this.starting = undefined
    })
    return this.starting
  }

  /** Gives the message to the task that is under way, whose waiting calls are refused. With none, it is `send`. */
  steer(text: string, options: SendOptions = {}): Promise<string> {
    return this.send(text, { ...options, whenBusy: 'STEER' })
  }

  /** Replaces a user's message, and all that followed it. Its images stay attached. */
  edit(messageId: string, text: string, options: SendOptions = {}): Promise<string> {
    return this.send(text, { whenBusy: 'INTERRUPT', ...options, replaceMessageId: messageId })
  }

  /** Cancels the unfinished tasks, the last first so that none of them starts. */
  async stop(): Promise<void> {
    for (const { id } of this.state.tasks.toReversed()) await this.insistOn(CancelTaskDocument, { id })
  }

  /** Retries `state.ended` if it failed or was stopped, and regenerates its answer if it completed. */
  async retry(): Promise<string> {
    if (!this.state.ended) throw conflict('There is no ended task to retry.')
    return (await this.client.request(RetryTaskDocument, { id: this.state.ended.id })).retryTask.task.id
  }

  async decide(toolUseId: string, approved: boolean, reason?: string): Promise<void> {
    await this.client.request(DecideToolUseDocument, { input: { toolUseId, approved, reason } })
  }

  /** Rates an answer, and replaces the user's earlier rating of it. Null takes that back. */
  async rate(messageId: string, rating: 'UP' | 'DOWN' | null, comment?: string): Promise<void> {
    const { message } = (await this.insistOn(RateMessageDocument, { input: { messageId, rating, comment } }))
      .rateMessage
    this.update({ messages: this.state.messages.map((one) => (one.id === messageId ? { ...one, ...message } : one)) })
  }

  /** Gives the id of a new session with this conversation up to that message, or with all of it. */
  async fork(throughMessageId?: string): Promise<string> {
    if (!this.state.sessionId) throw conflict('There is no conversation to fork yet.')
    return (await this.client.request(ForkSessionDocument, { id: this.state.sessionId, throughMessageId })).forkSession
      .session.id
  }

  async loadEarlier(): Promise<void> {
    const { earlier, state } = this
    if (!earlier || !state.sessionId) return
    const page = await readHistory(this.client, state.sessionId, earlier)
    if (this.earlier !== earlier) return
    this.earlier = page.earlier
    const { messages } = afterTasks(page.messages, this.tasksAtJoin)
    this.update({ messages: [...messages, ...this.state.messages], hasEarlier: page.earlier !== undefined })
  }

  /** Stops following. Its tasks go on, and so does a message that is being sent. */
  close(): void {
    this.closing.abort()
    for (const run of this.toolRuns.values()) run.abort()
  }

  private insistOn<Data, Variables>(
    operation: Operation<Data, Variables>,
    variables: Variables,
    { signal, giveUpAfterMs }: Patience = { giveUpAfterMs: patienceMs },
  ) {
    return insist((attempt) => this.client.request(operation, variables, attempt), { signal, giveUpAfterMs, tryMs })
  }

  /** A try whose answer was lost leaves a copy of them among the session's frames, which no message has. */
  private async upload(sessionId: string, { images = [], files = [], ...options }: SendOptions): Promise<SendOptions> {
    for (const file of files) {
      const { id } = await insist(() => this.client.upload(file, { sessionId }), { giveUpAfterMs: patienceMs })
      options.fileIds = [...(options.fileIds ?? []), id]
    }
    if (images.length === 0) return options
    const variables = { sessionId, frames: images.map((data) => ({ data })) }
    const { addFrames } = await insist(() => this.client.request(AddFramesDocument, variables), {
      giveUpAfterMs: patienceMs,
    })
    return { ...options, attachmentIds: [...(options.attachmentIds ?? []), ...addFrames.frames.map(({ id }) => id)] }
  }

  private async sendTo(sessionId: string, text: string, options: SendOptions) {
    const { whenBusy, idempotencyKey, ...rest } = await this.upload(sessionId, options)
    const input = {
      ...rest,
      whenBusy: whenBusy ?? 'ENQUEUE',
      idempotencyKey: idempotencyKey ?? randomKey(),
      sessionId,
      text,
    }
    return (await this.insistOn(SendMessageDocument, { input })).sendMessage.task.id
  }

  private async createSession(key?: string | null) {
    const { tools = {}, ...settings } = this.options as CreateSessionInput & ChatOptions
    const idempotencyKey = settings.idempotencyKey ?? key ?? this.sessionKey
    const input = { ...settings, idempotencyKey, clientTools: declarationsOf(tools) }
    return (await this.insistOn(CreateSessionDocument, { input })).createSession.session
  }

  /** A first message that is refused, or sent again after a lost answer, leaves no empty session behind. */
  private async startWith(text: string, options: SendOptions): Promise<string> {
    const { id, lastSequence } = await this.createSession(options.idempotencyKey).catch((error: unknown) => {
      // The key outlasts the session of a try that was refused, and holds for the same settings only.
      if (!hasCode(error, 'NOT_FOUND') && !hasCode(error, 'CONFLICT')) throw error
      this.sessionKey = randomKey()
      return this.createSession()
    })
    // An earlier try may have made it, and used it.
    const isEmpty = lastSequence === 0
    const adopt = () => {
      this.update({ sessionId: id })
      this.inBackground(this.follow(id))
    }
    try {
      const taskId = await this.sendTo(id, text, options)
      adopt()
      return taskId
    } catch (error) {
      // After any other failure, the message may have been stored.
      const isRefused = hasCode(error, 'BAD_USER_INPUT') || hasCode(error, 'LIMIT_EXCEEDED')
      if (isRefused && isEmpty) await this.client.request(DeleteSessionDocument, { id }).catch(() => {})
      else adopt()
      throw error
    }
  }

  private async join(id: string): Promise<void> {
    const { conversation, earlier, latestTasks, clientTools } = await insist(() => readConversation(this.client, id), {
      signal: this.closing.signal,
    })
    const wanted = this.options.tools && declarationsOf(this.options.tools)
    if (wanted && JSON.stringify(wanted) !== JSON.stringify(clientTools))
      await this.insistOn(DeclareToolsDocument, { id, clientTools: wanted })
    this.earlier = earlier
    this.tasksAtJoin = latestTasks
    this.update({ ...conversation, loading: false, hasEarlier: earlier !== undefined })
    await this.follow(id)
  }

  private async follow(id: string): Promise<void> {
    const events = this.client.sessionEvents(id, { after: this.state.lastSequence, signal: this.closing.signal })
    for await (const event of events) this.update(applyEvent(this.state, event))
  }

  private inBackground(work: Promise<void>): void {
    work.catch((cause: unknown) => {
      const error =
        cause instanceof RunwireError ? cause : new RunwireError('INTERNAL', messageOf(cause), {}, { cause })
      this.update({ error, loading: false })
    })
  }

  private update(changes: Partial<ChatState>): void {
    if (this.closing.signal.aborted) return
    this.state = { ...this.state, ...changes }
    this.runTools()
    for (const listener of this.listeners) listener(this.state)
  }

  /** Only once the task waits, by when the calls before these have run. */
  private runTools(): void {
    const { pending, tasks } = this.state
    for (const [id, run] of this.toolRuns) {
      if (pending.some((call) => call.id === id)) continue
      run.abort()
      this.toolRuns.delete(id)
    }
    if (tasks[0]?.status !== 'WAITING') return
    for (const { id, toolName, input, awaiting } of pending) {
      const tool = Object.entries(this.options.tools ?? {}).find(([name]) => name === toolName)?.[1]
      if (awaiting !== 'CLIENT_RESULT' || !tool || this.toolRuns.has(id)) continue
      const run = new AbortController()
      this.toolRuns.set(id, run)
      this.inBackground(
        outcomeOf(tool, input, { toolUseId: id, signal: run.signal }).then((outcome) => this.submit(id, outcome)),
      )
    }
  }

  private async submit(toolUseId: string, outcome: { output?: string; error?: string }): Promise<void> {
    try {
      await this.insistOn(SubmitToolResultDocument, { input: { toolUseId, ...outcome } }, this.closing)
    } catch (error) {
      if (hasCode(error, 'LIMIT_EXCEEDED')) return this.submit(toolUseId, { error: messageOf(error) })
      // It has an answer: an earlier try's, another page's, or a cancel's.
      if (!hasCode(error, 'CONFLICT')) throw error
    }
  }
}
