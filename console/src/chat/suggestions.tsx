import { grants } from '../agents/tool-patterns.js'

const suggestions = [
  { text: 'Hello! What can you do?', shows: 'Watch an answer stream in' },
  { text: 'List agents', shows: 'See a tool call and its result', tool: 'list_agents' },
  {
    text: 'Save knowledge {"key": "notes/first", "content": "Runwire is running."}',
    shows: 'Approve a tool that writes',
    tool: 'save_knowledge',
  },
]

interface SuggestionsProps {
  tools: string[]
  disabled: boolean
  onSend(text: string): void
}

/** First messages that `offline/demo` has a rule for, if the agent has the tool. */
export function Suggestions({ tools, disabled, onSend }: SuggestionsProps) {
  return (
    <>
      <div className="suggestions">
        {suggestions
          .filter(({ tool }) => !tool || tools.some((pattern) => grants(pattern, tool)))
          .map(({ text, shows }) => (
            <button key={text} type="button" disabled={disabled} onClick={() => onSend(text)}>
              <span>{text.split(' {')[0]}</span>
              <span className="muted small">{shows}</span>
            </button>
          ))}
      </div>
      <p className="muted small">
        <code>offline/demo</code> answers by rule, and calls real tools. For a language model, start the server with{' '}
        <code>ANTHROPIC_API_KEY</code> or <code>OPENAI_API_KEY</code> set.
      </p>
    </>
  )
}
