import pg from 'pg'
import { SetupFault } from '../db/driver.js'
import { hasCode, messageOf, SetupError } from '../lib/errors.js'

const insufficientPrivilege = '42501'
const noSchemaToCreateIn = '3F000'

export const lacksCreate =
  'The role of DATABASE_URL may not create tables and schemas. As the owner of the database, run: ' +
  'GRANT CREATE ON DATABASE name TO role; GRANT CREATE ON SCHEMA public TO role;'

/** What to tell the operator of a failure to open the database. Any other error is given back as it is. */
export function explainDatabaseFault(error: unknown): unknown {
  if (error instanceof SetupFault) return new SetupError(error.message)
  if (error instanceof pg.DatabaseError && [insufficientPrivilege, noSchemaToCreateIn].includes(error.code ?? ''))
    return new SetupError(`${lacksCreate} (${error.message})`)
  if (!hasCode(error, 'UNAVAILABLE')) return error
  const cause = messageOf(error.cause instanceof AggregateError ? error.cause.errors[0] : error.cause)
  const advice = /certificate/i.test(cause)
    ? " (give its CA's file as sslrootcert in the URL, or use sslmode=require)"
    : ''
  return new SetupError(`The database of DATABASE_URL cannot be reached: ${cause}${advice}`)
}
