import { scrollable } from '../ui/scrollable.js'

const [mostChars, mostDepth] = [50_000, 8]

/** A number is kept as it was written, since a long one would be rounded. */
const asWritten = (_name: string, value: unknown, context?: { source?: string }) =>
  typeof value === 'number' ? (context?.source ?? value) : value

function parsed(text: string): unknown {
  try {
    return text.length <= mostChars && /^\s*[[{]/.test(text) && JSON.parse(text, asWritten)
  } catch {
    return false
  }
}

function Value({ value, depth }: { value: unknown; depth: number }) {
  if (typeof value !== 'object') return String(value)
  const entries = Object.entries(value ?? {})
  if (entries.length === 0) return <span className="muted">None</span>
  if (depth === mostDepth) return JSON.stringify(value)
  return Array.isArray(value) ? (
    <ol>
      {entries.map(([index, inner]) => (
        <li key={index}>
          <Value value={inner} depth={depth + 1} />
        </li>
      ))}
    </ol>
  ) : (
    <dl>
      {entries.map(([name, inner]) => (
        <div key={name}>
          <dt className="muted">{name}</dt>
          <dd>
            <Value value={inner} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

/** JSON as names and lists, and any other text as it is. */
export function Outline({ text }: { text: string }) {
  const value = parsed(text)
  return value ? (
    <div className="outline" {...scrollable}>
      <Value value={value} depth={0} />
    </div>
  ) : (
    <pre {...scrollable}>{text}</pre>
  )
}
