const dayMs = 86_400_000

export interface Period {
  /** Dates in UTC, as the server counts them. */
  days: string[]
  bounds: { from: string; to: string }
}

function between(from: number, to: number): Period {
  const days = Array.from({ length: (to - from) / dayMs }, (_, index) =>
    new Date(from + index * dayMs).toISOString().slice(0, 10),
  )
  return { days, bounds: { from: new Date(from).toISOString(), to: new Date(to).toISOString() } }
}

function lastDays(count: number): Period {
  const tomorrow = (Math.floor(Date.now() / dayMs) + 1) * dayMs
  return between(tomorrow - count * dayMs, tomorrow)
}

function month(offset: number): Period {
  const now = new Date()
  const start = (later: number) => Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + offset + later)
  return between(start(0), start(1))
}

export const periods = {
  'Last 7 days': () => lastDays(7),
  'Last 30 days': () => lastDays(30),
  'Last 90 days': () => lastDays(90),
  'This month': () => month(0),
  'Last month': () => month(-1),
}
