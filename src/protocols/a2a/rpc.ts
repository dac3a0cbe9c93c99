import { type ErrorCode, RunwireError } from '../../lib/errors.js'

const rpcCodes = {
  PARSE_ERROR: -32700,
  INVALID_REQUEST: -32600,
  METHOD_NOT_FOUND: -32601,
  INVALID_PARAMS: -32602,
  INTERNAL_ERROR: -32603,
  TASK_NOT_FOUND: -32001,
  TASK_NOT_CANCELABLE: -32002,
  PUSH_NOTIFICATION_NOT_SUPPORTED: -32003,
  UNSUPPORTED_OPERATION: -32004,
  CONTENT_TYPE_NOT_SUPPORTED: -32005,
  VERSION_NOT_SUPPORTED: -32009,
}

type Reason = keyof typeof rpcCodes

/** A refusal for which A2A has a code of its own. */
export class A2aError extends RunwireError {
  constructor(
    readonly reason: Reason,
    message: string,
  ) {
    super('BAD_USER_INPUT', message)
  }
}

const reasons: Partial<Record<ErrorCode, Reason>> = {
  BAD_USER_INPUT: 'INVALID_PARAMS',
  LIMIT_EXCEEDED: 'INVALID_PARAMS',
  CONFLICT: 'INVALID_PARAMS',
  NOT_FOUND: 'TASK_NOT_FOUND',
}

function reasonOf(error: RunwireError): Reason {
  if (error instanceof A2aError) return error.reason
  if (error.details.field === 'file') return 'CONTENT_TYPE_NOT_SUPPORTED'
  return error.details.field === 'body' ? 'PARSE_ERROR' : (reasons[error.code] ?? 'INTERNAL_ERROR')
}

export type RpcId = string | number | null

export const success = (id: RpcId, result: object) => ({ jsonrpc: '2.0', id, result })

export const failure = (id: RpcId, error: RunwireError) => ({
  jsonrpc: '2.0',
  id,
  error: { code: rpcCodes[reasonOf(error)], message: error.message },
})

/** The others, such as a bad token, have an HTTP status instead. */
export const isRpcError = ({ code }: RunwireError) => code in reasons
