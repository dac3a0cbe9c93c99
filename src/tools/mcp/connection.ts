import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/client'
import { z } from 'zod'
import { messageOf } from '../../lib/errors.js'
import type { JsonObject } from '../../lib/json.js'
import type { Log } from '../../lib/log.js'
import { firstChars } from '../../lib/text.js'
import { unlessAborted } from '../../lib/wait.js'
import { CallFailure } from './call-failure.js'
import { authorizedFetch, boundedFetch, HttpTransport, SseTransport } from './http-transport.js'
import type { Launch } from './launch.js'
import { Redactor } from './redactor.js'
import { type McpOutput, outputOf } from './results.js'
import { StdioTransport } from './stdio-transport.js'
import { type McpTool, prepareTools, readToolPages } from './tool-list.js'
import { type AccessTokens, tooLarge } from './transport.js'
import { Hung, reasonsInWords, Unusable } from './unusable.js'

export interface ConnectionOptions {
  server: string
  launch: Launch
  tokens: AccessTokens | undefined
  /** Speak the revision of 2026-07-28, which has no handshake and no ping. */
  modern: boolean
  connectMs: number
  callMs: number
  log: Log
  onTools(tools: McpTool[]): void
  /** It takes no more calls, and should be closed. */
  onLost(error: Error): void
}

const pingMs = 5000
/** Progress starts a call's time-out anew, up to this many times its length in all. */
const mostTimeouts = 10
const never = 2 ** 31 - 1
/** Results are read leniently, so that one odd tool or block does not cost the rest. */
const anyResult = z.looseObject({})

const mostInstructionChars = 4000

/** The server has refused the handshake, as one that speaks only a revision without it does. */
export class NoHandshake extends Error {}

const statusOf = (error: unknown) =>
  error instanceof SdkHttpError ? error.status : error instanceof SseError ? error.code : undefined

const isTimeout = (error: unknown) =>
  error instanceof SdkError ? error.code === SdkErrorCode.RequestTimeout : Object(error).name === 'TimeoutError'

/** The SDK wraps what its `fetch` throws. */
const unusableIn = (error: unknown): Unusable | undefined =>
  error instanceof Unusable ? error : error instanceof Error ? unusableIn(error.cause) : undefined

/** One MCP session with one server. No secret is left in anything that it gives or throws. */
export class Connection {
  private readonly client: Client
  private readonly redactor: Redactor
  private readonly transport: Transport
  private lostBecause: string | undefined
  private listing: Promise<McpTool[]> = Promise.resolve([])
  private listChanged = false
  isOpen = false
  private pinging: Promise<boolean> | undefined

  constructor(private readonly options: ConnectionOptions) {
    const { launch, tokens, modern } = options
    this.redactor = new Redactor(launch.secrets)
    const fetch = tokens ? authorizedFetch(boundedFetch(this), tokens, this.redactor) : boundedFetch(this)
    if (launch.type === 'stdio') this.transport = new StdioTransport(launch, this.redactor, this)
    else
      this.transport = launch.type === 'sse' ? new SseTransport(launch, fetch, this) : new HttpTransport(launch, fetch)
    const onChanged = () => {
      this.listChanged = true
    }
    this.client = new Client(
      { name: 'runwire', version: '1' },
      {
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
        ...(modern && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
      },
    )
    // Also from a server that did not declare it.
    this.client.setNotificationHandler('notifications/tools/list_changed', onChanged)
  }

  /** What the server asks that the model be told. */
  get instructions(): string {
    return firstChars(this.redactor.text(this.client.getInstructions() ?? ''), mostInstructionChars)
  }

  /** Whatever its outcome, `close` must follow. */
  async open(signal: AbortSignal): Promise<void> {
    let greeted = false
    try {
      const deadline = AbortSignal.timeout(this.options.connectMs)
      const connecting = this.client.connect(this.transport, { timeout: never })
      await unlessAborted(unlessAborted(connecting, deadline), signal)
      greeted = true
      if (this.client.getServerCapabilities()?.tools) this.listing = this.list()
      await unlessAborted(this.listing, signal)
    } catch (error) {
      const isRefusal =
        error instanceof ProtocolError ||
        Object(error).code === SdkErrorCode.EraNegotiationFailed ||
        [400, 404, 405].includes(statusOf(error) ?? 0)
      const Kind = isTimeout(error) ? Hung : isRefusal && !greeted ? NoHandshake : Error
      throw (
        this.denial(error) ?? new Kind(isRefusal ? this.describe(error) : (this.lostBecause ?? this.describe(error)))
      )
    }
    if (this.lostBecause) throw new Error(this.lostBecause)
    this.isOpen = true
    // Over HTTP, a server's death shows only as a broken stream, on which a call would wait out its time.
    this.client.onerror = () => void this.isAlive()
  }

  /** If a changed list cannot be read, the old one stays. */
  tools(): Promise<McpTool[]> {
    if (!this.listChanged) return this.listing
    this.listChanged = false
    this.listing = this.listing.then(async (old) => {
      const tools = await this.list().catch((error: unknown) => {
        this.options.log.warn({ reason: this.describe(error) }, "An MCP server's changed tools could not be read")
        return old
      })
      if (!this.lostBecause) this.options.onTools(tools)
      return tools
    })
    return this.listing
  }

  /** Sends the call once at most. Throws the tool's own error, or a CallFailure. */
  async call(tool: McpTool, input: JsonObject, _meta: JsonObject, signal: AbortSignal): Promise<McpOutput> {
    // A call that cannot be sent again must not be the one to find that its HTTP session has expired.
    if (!tool.readOnly && this.options.launch.type === 'http') await this.isAlive()
    signal.throwIfAborted()
    if (this.lostBecause) throw new CallFailure('unsent', 'the connection to its server was lost')

    // The SDK never stops listening to a signal, and would cancel calls that have long ended.
    const call = new AbortController()
    const cancel = () => call.abort('The task was stopped.')
    const giveUp = () => call.abort('The call timed out.')
    const silence = setTimeout(giveUp, this.options.callMs)
    const total = setTimeout(giveUp, this.options.callMs * mostTimeouts)
    signal.addEventListener('abort', cancel)
    const params = { name: tool.ownName, arguments: input, _meta }
    const options = { signal: call.signal, timeout: never, onprogress: () => silence.refresh() }
    const toolDefinition = { name: tool.ownName, inputSchema: tool.headerSchema } as Tool
    // Only the SDK's stricter `callTool` repeats arguments in headers.
    const sending: Promise<Record<string, unknown>> =
      this.options.modern && tool.headerSchema
        ? this.client.callTool(params, { ...options, toolDefinition })
        : this.client.request({ method: 'tools/call', params }, anyResult, options)
    const result = await sending
      .catch((error: unknown) => {
        signal.throwIfAborted()
        throw call.signal.aborted ? this.timedOut() : this.failure(error)
      })
      .finally(() => {
        clearTimeout(silence)
        clearTimeout(total)
        signal.removeEventListener('abort', cancel)
      })
    return outputOf(result, this.redactor)
  }

  lose(reason: string): void {
    this.retire(new Error(reason))
    void this.close()
  }

  close(): Promise<void> {
    this.lostBecause ??= 'It was closed.'
    return this.transport.close()
  }

  /** Unlike `lose`, it lets the calls in progress end. */
  private retire(error: Error): void {
    if (this.lostBecause) return
    this.lostBecause = error.message
    this.options.onLost(error)
  }

  private async list(): Promise<McpTool[]> {
    const { server, connectMs, log } = this.options
    const deadline = performance.now() + connectMs
    const entries = await readToolPages(log, (params) =>
      this.client.request({ method: 'tools/list', params }, anyResult, {
        timeout: Math.max(1, deadline - performance.now()),
      }),
    )
    return prepareTools(server, entries, this.redactor, log)
  }

  /** False if the server was silent. An error of its own is an answer too. */
  private isAlive(): Promise<boolean> {
    if (this.lostBecause) return Promise.resolve(false)
    const options = { timeout: pingMs }
    this.pinging ??= (this.options.modern ? this.client.discover(options) : this.client.ping(options))
      .then(
        () => true,
        (error: unknown) => {
          if (isTimeout(error)) return false
          if (error instanceof ProtocolError || this.denial(error)) return true
          this.lose(this.describe(error))
          return false
        },
      )
      .finally(() => {
        this.pinging = undefined
      })
    return this.pinging
  }

  private timedOut(): CallFailure {
    void this.isAlive().then((alive) => alive || this.retire(new Hung('It stopped answering.')))
    return new CallFailure('timedOut', 'the call timed out')
  }

  private failure(error: unknown): Error {
    const reason = this.describe(error)
    const denial = this.denial(error)
    if (denial) {
      this.retire(denial)
      return new CallFailure('denied', `its server ${reasonsInWords[denial.reason]}`)
    }
    const isBadAnswer = error instanceof SdkError && error.code === SdkErrorCode.InvalidResult
    if ((error instanceof ProtocolError || isBadAnswer) && !this.lostBecause) return new Error(reason)
    this.retire(new Error(reason))
    if (this.lostBecause === tooLarge) return new CallFailure('oversized', 'its result was too large')
    const status = statusOf(error)
    return new CallFailure('lost', `the connection to its server was lost${status ? ` (HTTP ${status})` : ''}`)
  }

  /** The server is there, and will not serve these credentials. */
  private denial(error: unknown): Unusable | undefined {
    const status = statusOf(error)
    if (status !== 401 && status !== 403) return unusableIn(error)
    const advice = this.options.tokens ? '' : ' If it wants OAuth, set "oauth" in its config.'
    return new Unusable('REFUSED', `It refused the credentials: ${this.describe(error)}.${advice}`)
  }

  private describe(error: unknown): string {
    // The parser quotes a few characters, which may be part of a secret.
    if (error instanceof SyntaxError || error instanceof z.core.$ZodError) return 'Its answer was not valid MCP.'
    if (isTimeout(error)) return 'It did not answer in time.'
    const status = error instanceof SdkHttpError ? ` (${error.status})` : ''
    const cause = error instanceof Error && error.cause ? `: ${messageOf(error.cause)}` : ''
    const code = error instanceof ProtocolError ? `MCP error ${error.code}: ` : ''
    return firstChars(this.redactor.text(code + messageOf(error) + cause), 1000) + status
  }
}
