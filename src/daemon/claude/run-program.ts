import { once } from 'node:events'
import type { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { linesOf } from '../../lib/lines.js'
import { atMost, unlessAborted } from '../../lib/wait.js'
import { ProcessTree } from '../processes/process-tree.js'
import type { Reporter } from '../reporting/reporter.js'
import type { DaemonSettings } from '../settings.js'
import { parseLine, type Result } from './stream-json.js'
import { Translator } from './translator.js'

/** How long a program may stay after its result. */
const lingerMs = 2000
const stderrChars = 2000
const [mostLineBytes, lineTooLong] = [64 * 1024 * 1024, 'The agent program printed a line of more than 64 MB.']

interface Launch {
  args: string[]
  cwd: string
  prompt: string
  reporter: Reporter
  signal: AbortSignal
  hurry: AbortSignal
  onSession(id: string): Promise<void>
}

export interface Outcome {
  /** The last one, since a background sub-agent that ends starts another turn. */
  result: Result | undefined
  exit: string
  stderr: string
  /** The end of what it printed that was no JSON. */
  stray: string
}

/** A process that could not be found or ended may hold the pipe open for ever. */
async function endOnceQuiet(pipe: Socket): Promise<void> {
  while (!pipe.destroyed) {
    const { bytesRead, readableLength } = pipe
    await sleep(1000, undefined, { ref: false })
    if (readableLength === 0 && pipe.bytesRead === bytesRead) pipe.push(null)
  }
}

/** Runs Claude Code once and reports its output. However it ends, none of its processes is left. */
export async function runProgram({ program, env }: DaemonSettings, launch: Launch): Promise<Outcome> {
  const { reporter, signal } = launch
  signal.throwIfAborted()
  const tree = await ProcessTree.start(program, launch.args, launch.cwd, env)
  const { child } = tree
  const end = () => tree.end(launch.hurry)
  const outcome: Outcome = { result: undefined, exit: 'no exit code', stderr: '', stray: '' }
  const translator = new Translator((entry) => reporter.add(entry))
  const subagents = new Set<string | undefined>()
  let linger: NodeJS.Timeout | undefined

  const closed = once(child, 'close').catch(() => {})
  child.on('exit', async (code, killedBy) => {
    outcome.exit = killedBy ?? `code ${code}`
    await end()
    await endOnceQuiet(child.stdout as Socket)
  })
  // A broken pipe is followed by the exit, which says more.
  for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.on('error', () => {})
  child.stdin.end(launch.prompt)
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    outcome.stderr = (outcome.stderr + text).slice(-stderrChars)
  })
  signal.addEventListener('abort', end)

  try {
    for await (const printed of linesOf(child.stdout, mostLineBytes, lineTooLong)) {
      const line = parseLine(printed)
      if (!line && /^[^{]/.test(printed)) outcome.stray = `${outcome.stray}${printed}\n`.slice(-stderrChars)
      if (!line) continue
      translator.read(line)
      if (line.type === 'system') {
        if (line.subtype === 'init' && line.session_id) await launch.onSession(line.session_id)
        if (line.subtype === 'task_started' && /^local_(agent|workflow)$/.test(line.task_type ?? ''))
          subagents.add(line.task_id)
        if (line.subtype === 'task_notification') subagents.delete(line.task_id)
      } else if (line.type === 'result') {
        translator.flush(line.stop_reason)
        outcome.result = line
      }
      const turnBegins = line.type === 'system' ? line.subtype === 'init' : line.type === 'stream_event'
      if (turnBegins || line.type === 'result') clearTimeout(linger)
      if (line.type === 'result' && subagents.size === 0) linger = setTimeout(end, lingerMs)
      await unlessAborted(reporter.room(), signal)
    }
    await atMost(lingerMs, closed)
  } finally {
    clearTimeout(linger)
    signal.removeEventListener('abort', end)
    translator.close()
    await end()
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy()
  }
  if (!outcome.result) signal.throwIfAborted()
  return outcome
}
