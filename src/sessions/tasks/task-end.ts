import type { ErrorCode } from '../../lib/errors.js'
import type { StopReason } from '../messages/tables.js'

export type EarlyEnd = { status: 'CANCELLED' } | { status: 'FAILED'; code: ErrorCode; message: string }
export type TaskEnd = EarlyEnd | { status: 'COMPLETED'; stopReason: StopReason; result: string; outputJson?: string }
