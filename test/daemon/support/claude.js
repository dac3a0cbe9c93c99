#!/usr/bin/env node
// Stands in for Claude Code. The last line of its prompt may be a list of steps, in JSON.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { Command, Option } from 'commander'

const modes = ['default', 'acceptEdits', 'plan', 'dontAsk', 'auto', 'bypassPermissions']
const flags = new Command()
  .version('0.0.0 (stand-in)')
  .requiredOption('-p, --print')
  .requiredOption('--verbose')
  .option('--settings <file-or-json>')
  .option('--include-partial-messages')
  .addOption(new Option('--output-format <format>').choices(['stream-json']).makeOptionMandatory())
  .addOption(new Option('--permission-mode <mode>').choices(modes).makeOptionMandatory())
  .option('--allowedTools <tools...>')
  .option('--append-system-prompt-file <file>')
  .option('--model <model>')
  .option('--max-turns <turns>')
  .option('--max-budget-usd <amount>')
  .option('--resume <id>')
  .parse()
  .opts()

const home = (name) => join(process.env.STAND_IN_HOME, name)
const write = (text, pipe = process.stdout) => new Promise((resolve) => pipe.write(text, resolve))
const session_id = flags.resume ?? randomUUID()
const print = (line) => write(`${JSON.stringify({ parent_tool_use_id: null, session_id, ...line })}\n`)
const event = (event) => print({ type: 'stream_event', event })

const prompt = await readAll(process.stdin)
const sessionFile = home(`session-${session_id}`)
if (flags.resume && !existsSync(sessionFile)) {
  await write(`No conversation found with session ID: ${session_id}\n`, process.stderr)
  process.exit(1)
}
// A session keeps the system prompt that it began with, and counts its cost from its start.
const session = flags.resume
  ? JSON.parse(readFileSync(sessionFile, 'utf8'))
  : { system: readFileSync(flags.appendSystemPromptFile, 'utf8'), turns: 0 }
session.turns++
writeFileSync(sessionFile, JSON.stringify(session))
const start = { flags, prompt, session_id, system: session.system, cwd: process.cwd(), env: process.env }
appendFileSync(home('starts'), `${JSON.stringify(start)}\n`)
appendFileSync(home('pids'), `${process.pid}\n`)

let message
const whole = (block) => print({ type: 'assistant', message: { ...message, content: [block] } })

const steps = {
  print,
  write: (text) => write(text),
  complain: (text) => write(text, process.stderr),
  play: (file) => write(readFileSync(file)),
  exit: (code) => process.exit(code),
  hang: () => sleep(120_000),
  /** Longer than the daemon lets a program stay after its last result. */
  outstayLinger: () => sleep(2500),
  ignoreSigterm: () => process.on('SIGTERM', () => {}),
  touch: (name) => writeFileSync(home(name), ''),
  async waitFor(name) {
    for (let tries = 0; tries < 6000 && !existsSync(home(name)); tries++) await sleep(20)
  },
  /** `own`: in a group of its own. `orphan`: its parent has ended too. `bare`: with no environment. */
  async leave(kind) {
    const stay = `setTimeout(() => {}, 120000)`
    const note = `require('fs').appendFileSync(${JSON.stringify(home('pids'))}, child.pid + '\\n')`
    const viaParent = `const child = require('child_process').spawn('sleep', ['120'], { detached: true, stdio: 'inherit' }); ${note}; child.unref()`
    const options = { detached: kind !== 'group', stdio: 'inherit', ...(kind === 'bare' && { env: {} }) }
    const child = spawn(process.execPath, ['-e', kind === 'orphan' ? viaParent : stay], options)
    if (kind === 'orphan') return once(child, 'exit')
    appendFileSync(home('pids'), `${child.pid}\n`)
    child.unref()
  },
  begin() {
    message = { id: randomUUID(), model: 'claude-haiku-4-5', usage: { input_tokens: 10, output_tokens: 1 } }
    return event({ type: 'message_start', message: { ...message, content: [] } })
  },
  delta: (text, times = 1) =>
    event({ type: 'content_block_delta', delta: { type: 'text_delta', text: text.repeat(times) } }),
  call: (id, input = {}) => whole({ type: 'tool_use', id, name: 'Bash', input }),
  bigCall: (id, size) => steps.call(id, { path: 'a.txt', content: 'x'.repeat(size) }),
  end: (stop_reason = 'end_turn') =>
    event({ type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 5 } }),
  answer: (tool_use_id, text, times = 1, is_error = false) =>
    print({
      type: 'user',
      message: { content: [{ type: 'tool_result', tool_use_id, content: text.repeat(times), is_error }] },
    }),
  async calls(count, size) {
    for (let index = 0; index < count; index++) {
      await steps.call(`call-${index}`)
      await steps.answer(`call-${index}`, 'x', size)
    }
  },
  async say(...pieces) {
    await steps.begin()
    for (const piece of pieces) await steps.delta(piece)
    await whole({ type: 'text', text: pieces.join('') })
    await steps.end()
  },
  result: (more) =>
    print({
      ...{ type: 'result', subtype: 'success', is_error: false, result: 'Done.', total_cost_usd: session.turns / 4 },
      modelUsage: { 'claude-haiku-4-5': { inputTokens: 10 * session.turns, outputTokens: 5 * session.turns } },
      ...more,
    }),
}

const script = prompt.split('\n').at(-1)
await print({ type: 'system', subtype: 'init' })
for (const [name, ...args] of script.startsWith('[[') ? JSON.parse(script) : [['say', 'Done.'], ['result']])
  await steps[name](...args)
