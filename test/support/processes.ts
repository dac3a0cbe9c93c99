import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { nodeFlags } from './node-flags.ts'

/** The command: bundled for a test file, and as it is shipped for all else. */
export const runwireBin = process.env.TEST_SCRATCH
  ? join(process.env.TEST_SCRATCH, 'runwire.mjs')
  : fileURLToPath(new URL('../../bin/runwire.js', import.meta.url))

/** Its path, if it is on PATH. Debian puts servers in /usr/sbin. */
export const findProgram = (name) =>
  [...process.env.PATH.split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path))

/** A Node process with these settings, and none of the caller's. `exited` gives its code and all that it printed. */
export function startProcess(args, env, { program = process.execPath, ...options } = {}) {
  const child = spawn(program, args, {
    env: { PATH: process.env.PATH, NODE_COMPILE_CACHE: process.env.TEST_COMPILE_CACHE, ...env },
    ...options,
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text
      child.emit('output')
    })
  }
  const exited = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }))
  return {
    child,
    output,
    exited,
    /** The match, once the process has printed it. */
    async printed(pattern, name = 'stdout') {
      for (
        let over = false;
        ;
        over = await Promise.race([once(child, 'output').then(() => false), exited.then(() => true)])
      ) {
        const match = output[name].match(pattern)
        if (match) return match
        if (over) throw new Error(`The process ended without printing ${pattern}:\n${output.stdout}${output.stderr}`)
      }
    },
    kill(signal = 'SIGKILL') {
      child.kill(signal)
      return exited
    },
  }
}

export function runCommand(args, env, input = '') {
  const command = startProcess([...nodeFlags, runwireBin, ...args], env)
  command.child.stdin.end(input)
  return command.exited
}

/** `runwire serve`, or another program that prints its address as that does, once it is serving. */
export async function startServerProcess(env, args = [runwireBin, 'serve'], options = {}) {
  const server = startProcess([...nodeFlags, ...args], env, options)
  const [url] = await server.printed(/http:\/\/[\d.]+:\d+/)
  return { ...server, url }
}
