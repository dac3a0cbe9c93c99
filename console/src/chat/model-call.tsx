import { Badge } from '../ui/badge.js'
import { Facts } from '../ui/details.js'
import { inFull, inWords } from '../ui/format.js'
import { Icon } from '../ui/icon.js'
import { RelativeTime } from '../ui/relative-time.js'
import type { BuildFragment } from './chat.generated.js'

const percent = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 }).format

interface BarProps {
  label: string
  sections: BuildFragment['sections']
  /** The tokens that would fill it. */
  whole: number
}

const Bar = ({ label, sections, whole }: BarProps) => (
  <span className="token-bar" role="img" aria-label={label}>
    {sections
      .filter(({ tokens }) => tokens > 0)
      .map(({ kind, tokens }) => (
        <span
          key={kind}
          data-kind={kind}
          title={`${inWords(kind)}: ${inFull(tokens)}`}
          style={{ width: `${(100 * tokens) / whole}%` }}
        />
      ))}
  </span>
)

export function ModelCall({ build, open }: { build: BuildFragment; open: boolean }) {
  const { sections, estimatedTokens, actualTokens, budgetTokens } = build
  const used = `${inFull(estimatedTokens)} of ${inFull(budgetTokens)} tokens`
  return (
    <details className="model-call" open={open}>
      <summary>
        <span className="row">
          <Icon name="chevron" />
          <span className="grow truncate">{build.task.prompt.slice(0, 200)}</span>
          {build.compacted && <Badge tone="warning">Compacted</Badge>}
          <Badge>Step {build.iteration}</Badge>
        </span>
        <Bar label={used} sections={sections} whole={budgetTokens} />
        <span className="row muted small">
          <span className="grow">
            {used} · {percent(estimatedTokens / budgetTokens)}
          </span>
          <RelativeTime time={build.createdAt} />
        </span>
      </summary>
      <Facts
        of={{
          Estimated: inFull(estimatedTokens),
          Actual: actualTokens === null ? 'Not told' : inFull(actualTokens),
          Budget: inFull(budgetTokens),
        }}
      />
      <p className="muted small truncate">Sent to {build.model}</p>
      <Bar label="Each section's share of the request" sections={sections} whole={estimatedTokens} />
      {sections.map(({ kind, tokens, treatment, preview }) => (
        <details key={kind} className="section">
          <summary>
            <Icon name="chevron" />
            <span className="swatch" data-kind={kind} />
            <span className="grow">{inWords(kind)}</span>
            <Badge tone={treatment === 'KEPT' ? 'neutral' : 'warning'}>{inWords(treatment)}</Badge>
            <span className="tokens">{inFull(tokens)}</span>
          </summary>
          <pre>{preview || 'No preview.'}</pre>
        </details>
      ))}
    </details>
  )
}
