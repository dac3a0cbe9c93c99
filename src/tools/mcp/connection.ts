import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import { ErrorCode, McpError, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js'
import { z } from 'zod'
import { messageOf } from '../../lib/errors.js'
import type { JsonObject } from '../../lib/json.js'
import type { Log } from '../../lib/log.js'
import { firstChars } from '../../lib/text.js'
import { unlessAborted } from '../../lib/wait.js'
import { CallFailure } from './call-failure.js'
import { HttpTransport, SseTransport } from './http-transport.js'
import type { Launch } from './launch.js'
import { Redactor } from './redactor.js'
import { type McpOutput, outputOf } from './results.js'
import { StdioTransport } from './stdio-transport.js'
import { type McpTool, prepareTools, readToolPages } from './tool-list.js'
import { tooLarge } from './transport.js'

export interface ConnectionOptions {
  server: string
  launch: Launch
  connectMs: number
  callMs: number
  log: Log
  onTools(tools: McpTool[]): void
  /** It takes no more calls, and should be closed. */
  onLost(reason: string): void
}

const pingMs = 5000
/** Progress starts a call's time-out anew, up to this many times its length in all. */
const mostTimeouts = 10
const never = 2 ** 31 - 1
/** Results are read leniently, so that one odd tool or block does not cost the rest. */
const anyResult = z.looseObject({})

/** One MCP session with one server. No secret is left in anything that it gives or throws. */
export class Connection {
  private readonly client = new Client({ name: 'runwire', version: '1' })
  private readonly redactor: Redactor
  private readonly transport: Transport
  private lostBecause: string | undefined
  private listing: Promise<McpTool[]> = Promise.resolve([])
  private listChanged = false
  private pinging: Promise<boolean> | undefined

  constructor(private readonly options: ConnectionOptions) {
    const { launch } = options
    this.redactor = new Redactor(launch.secrets)
    if (launch.type === 'stdio') this.transport = new StdioTransport(launch, this.redactor, this)
    else this.transport = launch.type === 'sse' ? new SseTransport(launch, this) : new HttpTransport(launch, this)
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      this.listChanged = true
    })
  }

  /** Whatever its outcome, `close` must follow. */
  async open(signal: AbortSignal): Promise<void> {
    try {
      const deadline = AbortSignal.timeout(this.options.connectMs)
      const connecting = this.client.connect(this.transport, { timeout: never })
      await unlessAborted(unlessAborted(connecting, deadline), signal)
      if (this.client.getServerCapabilities()?.tools) this.listing = this.list()
      await unlessAborted(this.listing, signal)
    } catch (error) {
      throw new Error(this.lostBecause ?? this.describe(error))
    }
    if (this.lostBecause) throw new Error(this.lostBecause)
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
  async call(tool: McpTool, input: JsonObject, signal: AbortSignal): Promise<McpOutput> {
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
    const result = await this.client
      .request({ method: 'tools/call', params: { name: tool.ownName, arguments: input } }, anyResult, {
        signal: call.signal,
        timeout: never,
        onprogress: () => silence.refresh(),
      })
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
    this.retire(reason)
    void this.close()
  }

  close(): Promise<void> {
    this.lostBecause ??= 'It was closed.'
    return this.transport.close()
  }

  /** Unlike `lose`, it lets the calls in progress end. */
  private retire(reason: string): void {
    if (this.lostBecause) return
    this.lostBecause = reason
    this.options.onLost(reason)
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
    this.pinging ??= this.client
      .ping({ timeout: pingMs })
      .then(
        () => true,
        (error: unknown) => {
          if (error instanceof McpError) return error.code !== ErrorCode.RequestTimeout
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
    void this.isAlive().then((alive) => alive || this.retire('It stopped answering.'))
    return new CallFailure('timedOut', 'the call timed out')
  }

  private failure(error: unknown): Error {
    const reason = this.describe(error)
    if (error instanceof McpError && !this.lostBecause) return new Error(reason)
    this.retire(reason)
    if (this.lostBecause === tooLarge) return new CallFailure('oversized', 'its result was too large')
    const status = error instanceof StreamableHTTPError ? error.code : undefined
    return new CallFailure(
      'lost',
      `the connection to its server was lost${status && status > 0 ? ` (HTTP ${status})` : ''}`,
    )
  }

  private describe(error: unknown): string {
    // The parser quotes a few characters, which may be part of a secret.
    if (error instanceof SyntaxError || error instanceof z.core.$ZodError) return 'Its answer was not valid MCP.'
    if (error instanceof Error && error.name === 'TimeoutError') return 'It did not answer in time.'
    const status = error instanceof StreamableHTTPError ? ` (${error.code})` : ''
    const cause = error instanceof Error && error.cause ? `: ${messageOf(error.cause)}` : ''
    return firstChars(this.redactor.text(messageOf(error) + cause), 1000) + status
  }
}
