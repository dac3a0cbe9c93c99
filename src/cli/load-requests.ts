import type { Client } from '../client/client.js'
import { insist } from '../client/retries.js'
import { hasCode, type RunwireError } from '../lib/errors.js'
import { Limit, limitDefaults } from '../lib/limit.js'
import { connect } from './connect.js'
import type { LoadReport } from './load-report.js'

/** Connects. A request that is over the token's rate is sent again when the server says. */
export function patientClient(report: LoadReport): Pick<Client, 'request' | 'upload'> {
  const client = connect()
  const onWait = ({ details }: RunwireError) =>
    report.note(`The token has made too many requests. Waiting ${details.retryAfterSeconds} s.`)
  const patiently = <Result>(send: () => Promise<Result>) => insist(send, { passing: ['RATE_LIMITED'], onWait })
  return {
    request: (document, variables) => patiently(() => client.request(document, variables)),
    upload: (...given) => patiently(() => client.upload(...given)),
  }
}

/** Whether what was sent is at fault. Any other error would meet every file, and ends the load. */
export const isRefusedInput = (error: unknown): error is RunwireError =>
  hasCode(error, 'BAD_USER_INPUT') || hasCode(error, 'LIMIT_EXCEEDED') || hasCode(error, 'INTERNAL')

/** The server has the last word. Where its limit is raised, the same setting raises the command's. */
export const localLimit = (name: keyof typeof limitDefaults, setting: string) =>
  new Limit(setting, Number.parseInt(process.env[setting] ?? '', 10) || limitDefaults[name])
