import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Badge } from '../ui/badge.js'
import { Field } from '../ui/field.js'
import { Loaded, Notice } from '../ui/states.js'
import { Choice } from './agent-fields.js'
import { FailingMcpServersDocument, ToolOptionsDocument } from './agents.generated.js'
import { grants, patternsIn } from './tool-patterns.js'

/** The text is what is saved, and the ticks only show and edit it. So a slow MCP server does not hold up the form. */
export function ToolChoices({ text, onChange }: { text: string; onChange(text: string): void }) {
  const variables = { workspaceId: useConsole().workspace.id }
  const known = useQuery(ToolOptionsDocument, variables, ['HTTP_TOOL'])
  const failing = useQuery(FailingMcpServersDocument, variables).data?.failingMcpServers
  const unusable = known.data?.unusableTools ?? []
  const patterns = patternsIn(text)
  const toggle = (name: string) =>
    onChange((patterns.includes(name) ? patterns.filter((other) => other !== name) : [...patterns, name]).join(' '))
  // Only a warning: an MCP server's tools are unknown until it has been reached.
  const idle = patterns.filter((pattern) => known.data?.tools.every(({ name }) => !grants(pattern, name)))
  const warning = idle.length > 0 && <span className="warning">No known tool matches {idle.join(', ')}.</span>
  return (
    <>
      {failing?.map(({ server, error }) => (
        <Notice key={server} tone="warning">
          <span>
            The MCP server <code>{server}</code> is failing, so its tools cannot be used.{' '}
            {error ?? 'The operator can see why.'}
          </span>
        </Notice>
      ))}
      <Loaded query={known}>
        {({ tools }) => (
          <fieldset className="agent-choices" aria-label="Tools">
            {tools.map(({ name, description, readOnly }) => {
              const wildcard = patterns.find((pattern) => pattern !== name && grants(pattern, name))
              return (
                <Choice
                  key={name}
                  label={name}
                  description={description}
                  checked={wildcard !== undefined || patterns.includes(name)}
                  disabled={wildcard !== undefined}
                  onChange={() => toggle(name)}
                  badges={
                    <>
                      {!readOnly && <Badge tone="warning">Writes</Badge>}
                      {wildcard && <span className="muted small">by {wildcard}</span>}
                    </>
                  }
                />
              )
            })}
          </fieldset>
        )}
      </Loaded>
      {unusable.length > 0 && (
        <details>
          <summary>Tools that cannot be offered to a model: {unusable.length}</summary>
          <ul className="small">
            {unusable.map(({ name, reason }) => (
              <li key={name + reason}>
                <code>{name}</code> {reason}
              </li>
            ))}
          </ul>
        </details>
      )}
      <Field label="Names and patterns" hint={warning || 'With spaces between. A * is a wildcard, as in list_*.'}>
        <textarea
          name="tools"
          className="mono"
          rows={3}
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
    </>
  )
}
