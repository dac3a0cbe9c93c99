import { serverUrl } from '../shell/sign-in-state.js'
import { CopyButton } from '../ui/copy-button.js'

const addressesOf = (base: string, id: string) =>
  [
    ['AI SDK', `${base}/agents/${id}/ai-sdk`, "The api of useChat's transport, also under assistant-ui."],
    ['AG-UI', `${base}/agents/${id}/ag-ui`, 'The url of an HttpAgent, also under CopilotKit.'],
    ['A2A', `${base}/agents/${id}/a2a`, 'For other agents. Its card is under .well-known/agent-card.json.'],
    ['OpenAI', `${base}/v1`, "The base URL of any OpenAI client. The model is this agent's id or name."],
    ['MCP', `${base}/mcp`, 'For Claude Code and other hosts. Each agent is a tool.'],
    ['GraphQL', `${base}/graphql`, 'The whole API.'],
  ] as const

export function AgentAddresses({ id }: { id: string }) {
  const base = serverUrl.slice(0, -1)
  return (
    <>
      <p className="muted">
        Each takes a token as <code>Authorization: Bearer TOKEN</code>. A page on another origin must be listed in{' '}
        <code>RUNWIRE_CORS_ORIGINS</code>.
      </p>
      <dl className="card agent-addresses">
        {addressesOf(base, id).map(([name, url, use]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="row">
              <code>{url}</code>
              <CopyButton text={url} label={`Copy the ${name} address`} />
            </dd>
            <dd className="muted small">{use}</dd>
          </div>
        ))}
      </dl>
    </>
  )
}
