import { Badge } from '../ui/badge.js'
import { Facts } from '../ui/details.js'
import { inFull, inWords } from '../ui/format.js'
import { Icon } from '../ui/icon.js'
import { RelativeTime } from '../ui/relative-time.js'
import type { BuildFragment } from './chat.generated.js'
import { ExactRequest } from './exact-request.js'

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

/** The end of a history is what the call answered. */
function excerptOf(
  { kind, preview, ending, memories }: BuildFragment['sections'][number],
  toolNames: string[] | null,
): string {
  if (kind === 'TOOLS' && toolNames?.length) return toolNames.join('\n')
  if (kind === 'MEMORY') return memories.map(({ text }) => text).join('\n') || 'They have been deleted, or are private.'
  if (!ending) return preview || 'No preview.'
  return ending === preview ? ending : `…${ending}`
}

export function ModelCall({ build, open }: { build: BuildFragment; open: boolean }) {
  const { task, toolNames, sections, estimatedTokens, actualTokens, budgetTokens } = build
  const used = `${inFull(estimatedTokens)} of ${inFull(budgetTokens)} tokens`
  return (
    <details className="model-call" open={open}>
      <summary>
        <span className="row">
          <Icon name="chevron" />
          <span className="grow truncate">{task.prompt.slice(0, 200) || 'An image'}</span>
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
      <p className="muted small">
        Sent to {build.model}
        {task.agentVersion && `, by version ${task.agentVersion.number} of the agent`}
      </p>
      <Bar label="Each section's share of the request" sections={sections} whole={estimatedTokens} />
      {sections.map((section) => (
        <details key={section.kind} className="section">
          <summary>
            <Icon name="chevron" />
            <span className="swatch" data-kind={section.kind} />
            <span className="grow">{inWords(section.kind)}</span>
            <Badge tone={section.treatment === 'KEPT' ? 'neutral' : 'warning'}>{inWords(section.treatment)}</Badge>
            <span className="tokens">{inFull(section.tokens)}</span>
          </summary>
          <pre>{excerptOf(section, toolNames)}</pre>
        </details>
      ))}
      <ExactRequest id={build.id} />
    </details>
  )
}
