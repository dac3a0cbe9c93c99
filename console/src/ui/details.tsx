import type { ReactNode } from 'react'

/** Names and their values. One without a value is left out. */
export const Facts = ({ of, className = '' }: { of: Record<string, ReactNode>; className?: string }) => (
  <dl className={`facts ${className}`}>
    {Object.entries(of).map(
      ([name, value]) =>
        value && (
          <div key={name}>
            <dt className="muted small">{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
)

/** Text exactly as it is stored. */
export const Source = ({ text }: { text: string }) => <pre className="source">{text}</pre>
