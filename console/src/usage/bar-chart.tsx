import { useState } from 'react'

interface Props {
  label: string
  bars: { day: string; value: number }[]
  format(value: number): string
}

const [height, top, bottom, gridLines] = [220, 10, 196, 4]
const dayFormat = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' })
const dayName = (day: string) => dayFormat.format(new Date(day))

/** The smallest of 1, 2, 5, 10, 20… that is no less than `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least))
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10)
}

/** Widths are percentages, so that it fits any window while its text keeps its size. */
export function BarChart({ label, bars, format }: Props) {
  const [pointedAt, setPointedAt] = useState<string>()
  const step = roundStep(Math.max(...bars.map(({ value }) => value)) / gridLines || 1)
  const yOf = (value: number) => bottom - (value / (step * gridLines)) * (bottom - top)
  const percent = (slots: number) => `${(slots / bars.length) * 100}%`
  const labelEvery = Math.ceil(bars.length / 4)
  const pointed = bars.find(({ day }) => day === pointedAt)
  const describe = ({ day, value }: Props['bars'][number]) => `${dayName(day)}: ${format(value)}`
  return (
    <div className="usage-chart">
      <p className="muted small">{pointed ? describe(pointed) : 'Days are in UTC.'}</p>
      <svg
        width="100%"
        height={height}
        role="img"
        aria-label={`${label}. ${bars
          .filter(({ value }) => value > 0)
          .map(describe)
          .join(', ')}`}
        onPointerLeave={() => setPointedAt(undefined)}
      >
        {Array.from({ length: gridLines + 1 }, (_, index) => index * step).map((value) => (
          <g key={value}>
            <line x2="100%" y1={yOf(value)} y2={yOf(value)} />
            <text x={-8} y={yOf(value) + 4} textAnchor="end">
              {format(value)}
            </text>
          </g>
        ))}
        {bars.map(({ day, value }, index) => {
          const size = value > 0 ? Math.max(bottom - yOf(value), 2) : 0
          return (
            <g key={day} onPointerEnter={() => setPointedAt(day)}>
              <rect className="usage-slot" x={percent(index)} width={percent(1)} y={top} height={bottom - top} />
              <rect
                className="usage-bar"
                x={percent(index + 0.15)}
                width={percent(0.7)}
                y={bottom - size}
                height={size}
                rx={2}
              />
              {index % labelEvery === labelEvery >> 1 && (
                <text x={percent(index + 0.5)} y={height - 4} textAnchor="middle">
                  {dayName(day)}
                </text>
              )}
            </g>
          )
        })}
      </svg>
    </div>
  )
}
