import { afterAll, beforeAll } from 'vitest'
import { createServer } from '../../../src/index.ts'
import { Api } from '../../support/api.ts'
import { onPostgres } from '../../support/store.ts'

/** Gives a function that turns a caller into one for each node: this one, and on PostgreSQL a second. */
export function useEveryNode(runwire) {
  let second
  beforeAll(async () => {
    const env = { ...runwire.store.env, RUNWIRE_ROLE: 'api', RUNWIRE_LOG_LEVEL: 'error' }
    const logTo = { write: (line) => runwire.logs.push(JSON.parse(line)) }
    if (onPostgres) second = await createServer({ env, logTo })
  })
  afterAll(() => second?.stop())
  return (caller) => (second ? [caller, new Api(second.url, caller.token, caller.streams)] : [caller])
}
