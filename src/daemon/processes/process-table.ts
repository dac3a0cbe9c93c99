import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { promisify } from 'node:util'

export interface LiveProcess {
  pid: number
  parent: number
  group: number
  /** Its environment holds the mark. */
  marked: boolean
}

/** The fields after the name, which may itself hold spaces and parentheses. */
function readStat(pid: number | string) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1')
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  return { state: fields[0], parent: Number(fields[1]), group: Number(fields[2]), startedAt: Number(fields[19]) }
}

async function readProc(mark: string, since: number): Promise<LiveProcess[]> {
  const found: LiveProcess[] = []
  for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const { state, parent, group, startedAt } = readStat(pid)
      if (state === 'Z' || startedAt < since) continue
      // Unlike `stat`, this may block, or be another user's.
      const environment = await readFile(`/proc/${pid}/environ`, 'latin1').catch(() => '')
      found.push({ pid: Number(pid), parent, group, marked: environment.includes(mark) })
    } catch {
      // It has just ended.
    }
  }
  return found
}

async function readPs(mark: string): Promise<LiveProcess[]> {
  const args = ['axeww', '-o', 'pid=,ppid=,pgid=,stat=,command=']
  const { stdout } = await promisify(execFile)('/bin/ps', args, { maxBuffer: 256 * 1024 * 1024, env: {} })
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ].*/gm)].map(([line, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    marked: line.includes(mark),
  }))
}

/** Lists the processes that could descend from a child that has just been started. */
export function processLister(child: number, mark: string): () => Promise<LiveProcess[]> {
  if (process.platform !== 'linux') return () => readPs(mark)
  const { startedAt } = readStat(child)
  return () => readProc(mark, startedAt)
}
