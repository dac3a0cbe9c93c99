import { setTimeout as sleep } from 'node:timers/promises'
import type { Client } from '../client/client.js'
import { hasCode, type RunwireError } from '../lib/errors.js'
import { Limit, limitDefaults } from '../lib/limit.js'
import { connect } from './connect.js'
import type { LoadReport } from './load-report.js'

export type Request = Client['request']

/** Connects. A request that is over the token's rate is sent again when the server says. */
export function patientRequests(report: LoadReport): Request {
  const client = connect()
  return async (document, variables) => {
    for (;;) {
      try {
        return await client.request(document, variables)
      } catch (error) {
        if (!hasCode(error, 'RATE_LIMITED')) throw error
        const seconds = Number(error.details.retryAfterSeconds) || 1
        report.note(`The token has made too many requests. Waiting ${seconds} s.`)
        await sleep(seconds * 1000)
      }
    }
  }
}

/** Whether what was sent is at fault. Any other error would meet every file, and ends the load. */
export const isRefusedInput = (error: unknown): error is RunwireError =>
  hasCode(error, 'BAD_USER_INPUT') || hasCode(error, 'LIMIT_EXCEEDED') || hasCode(error, 'INTERNAL')

/** The server has the last word. Where its limit is raised, the same setting raises the command's. */
export const localLimit = (name: keyof typeof limitDefaults, setting: string) =>
  new Limit(setting, Number.parseInt(process.env[setting] ?? '', 10) || limitDefaults[name])

interface Page<Node> {
  nodes: Node[]
  pageInfo: { hasNextPage: boolean; endCursor: string | null }
}

export async function* allNodes<Node>(pageAfter: (after: string | null) => Promise<Page<Node>>): AsyncGenerator<Node> {
  for (let page = await pageAfter(null); ; page = await pageAfter(page.pageInfo.endCursor)) {
    yield* page.nodes
    if (!page.pageInfo.hasNextPage) return
  }
}
