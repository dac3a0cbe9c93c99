import { type DestinationStream, type Logger, pino } from 'pino'

export type Log = Logger

/** Only these parts of an error are logged: drivers and SDKs hang rows, headers and connection strings on theirs. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) }
  return {
    type: error.name,
    message: error.message,
    code: 'code' in error ? error.code : undefined,
    stack: error.stack,
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  }
}

export const createLog = (level: string, destination: DestinationStream = process.stderr): Log =>
  pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (name) => ({ level: name }) },
      serializers: { err: describeError },
    },
    destination,
  )
