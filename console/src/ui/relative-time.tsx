import { createStore } from '../data/store.js'

const ticks = createStore(0)
setInterval(() => ticks.set(ticks.get() + 1), 30_000)

const words = new Intl.RelativeTimeFormat('en', { style: 'narrow' })
const secondsIn = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 }

function relative(date: Date): string {
  const seconds = (date.getTime() - Date.now()) / 1000
  const [unit, size] = Object.entries(secondsIn).find(([, size]) => Math.abs(seconds) >= size) ?? []
  if (size) return words.format(Math.round(seconds / size), unit as keyof typeof secondsIn)
  // The server's clock may be a little ahead.
  return seconds > 5 ? 'in under 1m' : 'just now'
}

export function RelativeTime({ time }: { time: string | null }) {
  ticks.useValue()
  if (!time) return <span className="muted">Never</span>
  const date = new Date(time)
  return (
    <time dateTime={time} title={date.toLocaleString()}>
      {relative(date)}
    </time>
  )
}
