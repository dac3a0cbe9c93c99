import { type ReactNode, useState } from 'react'
import { useConsole } from '../shell/context.js'
import logo from '../shell/logo.svg'
import { navigate } from '../shell/route.js'
import { Empty, Loaded, LoadMore } from '../ui/states.js'
import { useAction } from '../ui/use-action.js'
import { useLive } from '../ui/use-live.js'
import { usePaged, useQuery } from '../ui/use-query.js'
import { AgentChoicesDocument, DefaultModelDocument } from './chat.generated.js'
import { Composer } from './composer.js'
import { useChat } from './use-chat.js'

const suggestions = [
  { text: 'Hello! What can you do?', shows: 'Watch an answer stream in' },
  { text: 'List agents', shows: 'See a tool call and its result', tool: 'list_agents' },
  {
    text: 'Save knowledge {"key": "notes/first", "content": "Runwire is running."}',
    shows: 'Approve a tool that writes',
    tool: 'save_knowledge',
  },
]

export function NewChat({ listButton }: { listButton: ReactNode }) {
  const { workspace } = useConsole()
  const agents = usePaged(AgentChoicesDocument, { workspaceId: workspace.id }, (data) => data.agents)
  useLive(['AGENT'], agents.reload)
  const defaultModel = useQuery(DefaultModelDocument, {}).data?.models.find(({ isDefault }) => isDefault)?.id
  const [chosen, setChosen] = useState(localStorage.getItem('runwire:agent'))
  const agent = agents.data?.find(({ id }) => id === chosen) ?? agents.data?.[0]
  const model = agent?.model ?? (agent?.runtimeMode === 'CLOUD' ? defaultModel : undefined)
  const chat = useChat({ agentId: agent?.id })

  const send = async (text: string, images: string[] = []) => {
    if (!chat) return
    const from = location.hash
    await chat.send(text, { images })
    if (location.hash === from) navigate(`#/chat/${chat.state.sessionId}`)
  }
  const suggest = useAction(send)
  const choose = (id: string) => {
    localStorage.setItem('runwire:agent', id)
    setChosen(id)
  }

  return (
    <section className="conversation">
      <header className="bar">
        {listButton}
        <h1>New chat</h1>
      </header>
      <div className="welcome">
        <Loaded query={agents}>
          {(choices) =>
            agent ? (
              <>
                <div className="welcome-title">
                  <img src={logo} alt="" width={36} height={36} />
                  <h2>Chat with {agent.name}</h2>
                  <p className="muted">{agent.description}</p>
                </div>
                <Composer onSend={send}>
                  <select aria-label="Agent" value={agent.id} onChange={({ target }) => choose(target.value)}>
                    {choices.map(({ id, name }) => (
                      <option key={id} value={id}>
                        {name}
                      </option>
                    ))}
                  </select>
                  <LoadMore list={agents} />
                  <span className="muted mono truncate">{model}</span>
                </Composer>
                {model === 'offline/demo' && (
                  <>
                    <div className="suggestions">
                      {suggestions
                        .filter(({ tool }) => !tool || agent.tools?.some((name) => name === '*' || name === tool))
                        .map(({ text, shows }) => (
                          <button key={text} type="button" disabled={suggest.pending} onClick={() => suggest.run(text)}>
                            <span>{text.split(' {')[0]}</span>
                            <span className="muted small">{shows}</span>
                          </button>
                        ))}
                    </div>
                    <p className="muted small">
                      <code>offline/demo</code> answers by rule, and calls real tools. For a language model, start the
                      server with <code>ANTHROPIC_API_KEY</code> or <code>OPENAI_API_KEY</code> set.
                    </p>
                  </>
                )}
              </>
            ) : (
              <Empty icon="agent" title="No agents yet" action={<a href="#/agents">Create an agent</a>}>
                A chat needs an agent to answer it.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </section>
  )
}
