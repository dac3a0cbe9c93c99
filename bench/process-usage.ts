import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const usPerTick = 1e6 / Number(execFileSync('getconf', ['CLK_TCK']))

function readStat(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    // User and system time, its own and that of the children which have ended.
    const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0)
    return [{ pid: Number(pid), parent: Number(fields[1]), ticks }]
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return []
    throw error
  }
}

function cpuUs(pids) {
  const all = readdirSync('/proc').filter(Number).flatMap(readStat)
  const ours = all.filter(({ pid, parent }) => pids.includes(pid) || pids.includes(parent))
  return ours.reduce((sum, { ticks }) => sum + ticks, 0) * usPerTick
}

/** The work's result, its wall time, and the CPU that these processes and their children spent on it. */
export async function metered(pids, work) {
  const before = cpuUs(pids)
  const began = performance.now()
  const result = await work()
  const seconds = (performance.now() - began) / 1000
  // What a server does after its last byte is part of the cost.
  await sleep(300)
  return { result, seconds, cpuUs: cpuUs(pids) - before }
}

const statusMb = (pid, name) => readFileSync(`/proc/${pid}/status`, 'utf8').match(`${name}:\\s+(\\d+)`)[1] / 1024
export const residentMb = (pid) => statusMb(pid, 'VmRSS')
export const peakMb = (pid) => statusMb(pid, 'VmHWM')
