import type { ReactNode } from 'react'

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
  WAITING: 'warning',
  BLOCKED: 'warning',
  PAUSED: 'warning',
  FAILED: 'danger',
  ERROR: 'danger',
}

/** `PAGE_CONTEXT` as `Page context`. */
export const inWords = (value: string) => value.charAt(0) + value.slice(1).toLowerCase().replaceAll('_', ' ')

/** For the status of an agent, a session, a task or a tool call. */
export const StatusBadge = ({ status }: { status: string }) => (
  <Badge tone={tones[status]}>
    <span className="dot" />
    {inWords(status)}
  </Badge>
)
