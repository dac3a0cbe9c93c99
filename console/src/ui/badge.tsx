import type { ReactNode } from 'react'
import { inWords } from './format.js'

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger'

export const Badge = ({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) => (
  <span className="badge" data-tone={tone}>
    {children}
  </span>
)

const tones: Record<string, Tone> = {
  RUNNING: 'accent',
  WORKING: 'accent',
  DISPATCHED: 'accent',
  COMPLETED: 'success',
  DONE: 'success',
  DELIVERED: 'success',
  ENABLED: 'success',
  CONNECTED: 'success',
  ONLINE: 'success',
  PENDING: 'warning',
  WAITING: 'warning',
  BLOCKED: 'warning',
  PAUSED: 'warning',
  FAILED: 'danger',
  FAILING: 'danger',
  EXPIRED: 'danger',
  ERROR: 'danger',
}

export const StatusBadge = ({ status }: { status: string }) => (
  <Badge tone={tones[status]}>
    <span className="dot" />
    {inWords(status)}
  </Badge>
)
