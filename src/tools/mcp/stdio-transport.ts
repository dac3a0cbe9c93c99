import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { deserializeMessage, type JSONRPCMessage, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import { messageOf } from '../../lib/errors.js'
import { unmark } from '../../lib/exact-json.js'
import { linesOf } from '../../lib/lines.js'
import { trySignal } from '../../lib/try-signal.js'
import { atMost, deferred } from '../../lib/wait.js'
import type { Launch } from './launch.js'
import type { Redactor } from './redactor.js'
import { mostMessageBytes, type TransportOwner, tooLarge, withDigitsKept } from './transport.js'

const stderrChars = 500
const [exitMs, termMs] = [300, 2000]

const groups = new Set<number>()
process.on('exit', () => {
  for (const pid of groups) trySignal(-pid, 'SIGKILL')
})

/** The SDK's own transport ends only its direct child, which is often a wrapper. This one ends the process group. */
export class StdioTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void
  private child: ChildProcessWithoutNullStreams | undefined
  private readonly drained = deferred()
  private closed: Promise<void> | undefined
  private stderr = ''

  constructor(
    private readonly launch: Launch & { type: 'stdio' },
    private readonly redactor: Redactor,
    private readonly owner: TransportOwner,
  ) {}

  async start(): Promise<void> {
    const { command, args, cwd, env } = this.launch
    const child = spawn(command, args, { cwd, env: { ...getDefaultEnvironment(), ...env }, detached: true })
    this.child = child
    if (child.pid) groups.add(child.pid)
    await once(child, 'spawn')
    // A broken pipe is followed by the exit, which says more.
    for (const source of [child, child.stdin, child.stdout, child.stderr]) source.on('error', () => {})
    this.read(child.stdout).catch((error: unknown) => this.owner.lose(messageOf(error)))
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      // Cut only after redacting, and keep enough to find a secret whose end is yet to come.
      this.stderr = this.redactor.identifier(this.stderr + text).slice(-stderrChars - this.redactor.longestForm)
    })
    child.on('close', () => this.drained.resolve())
    child.on('exit', async (code, signal) => {
      await atMost(exitMs, this.drained.promise)
      const lastWords = this.redactor.text(this.stderr).trim().slice(-stderrChars)
      this.owner.lose(`Its process ended with ${signal ?? `code ${code}`}.${lastWords && ` It printed: ${lastWords}`}`)
    })
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin.write(unmark(serializeMessage(message)))
  }

  close(): Promise<void> {
    this.closed ??= Promise.resolve().then(() => {
      this.onclose?.()
      return this.endGroup()
    })
    return this.closed
  }

  /** The SDK's ReadBuffer copies all that it holds for every chunk, which takes seconds for a large message. */
  private async read(stdout: AsyncIterable<Buffer>): Promise<void> {
    for await (const line of linesOf(stdout, mostMessageBytes, tooLarge)) {
      try {
        if (!this.closed) this.onmessage?.(deserializeMessage(withDigitsKept(line)))
      } catch {
        // Many servers print banners and logs among their messages.
      }
    }
  }

  private async endGroup(): Promise<void> {
    if (!this.child?.pid) return
    const { pid, stdin, stdout, stderr } = this.child
    stdin.end()
    await atMost(exitMs, this.drained.promise)
    const deadline = performance.now() + termMs
    let lives = trySignal(-pid, 'SIGTERM')
    while (lives && performance.now() < deadline) {
      await sleep(25)
      lives = trySignal(-pid, 0)
    }
    if (lives && trySignal(-pid, 'SIGKILL')) await atMost(termMs, this.drained.promise)
    groups.delete(pid)
    for (const pipe of [stdin, stdout, stderr]) pipe.destroy()
  }
}
