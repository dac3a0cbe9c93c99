import { type ReactNode, useRef } from 'react'
import { chosenAgent, useAgents } from '../agents/agent-choice.js'
import { useQuery } from '../data/use-query.js'
import logo from '../shell/logo.svg'
import { navigate } from '../shell/route.js'
import { optionsOf } from '../ui/field.js'
import { Empty, Loaded } from '../ui/states.js'
import { DefaultModelDocument } from './chat.generated.js'
import { Composer } from './composer.js'
import { attachmentsOf, type Outgoing, useOutbox, wasSentBefore } from './outbox.js'
import { Suggestions } from './suggestions.js'
import { TriedVersionNotice, useTriedVersion } from './tried-version.js'
import { useChat } from './use-chat.js'

export function NewChat({ listButton }: { listButton: ReactNode }) {
  const agents = useAgents()
  const defaultModel = useQuery(DefaultModelDocument, {}).data?.models.find(({ isDefault }) => isDefault)?.id
  const tried = useTriedVersion()
  const { agentVersionId } = tried
  const remembered = chosenAgent.useValue()
  const chosen = tried.version?.agent.id ?? remembered
  const agent = agents.data?.find(({ id }) => id === chosen) ?? agents.data?.[0]
  const model = agent?.model ?? (agent?.runtimeMode === 'CLOUD' ? defaultModel : undefined)
  const chat = useChat({ agentId: agent?.id })
  const { outbox, handTo } = useOutbox()
  const isSending = outbox.state.useValue().sending.length > 0
  const shown = useRef<HTMLElement>(null)

  const send = async (message: Outgoing) => {
    const { text, key } = message
    if (!chat) throw new Error('Choose an agent first.')
    await chat
      .send(text, { ...attachmentsOf(message), agentVersionId, idempotencyKey: `${key} ${agent?.id}` })
      .catch((error: unknown) => {
        if (!wasSentBefore(error)) throw error
      })
    const { sessionId } = chat.state
    if (!sessionId || !shown.current) return
    handTo(sessionId)
    navigate(`#/chat/${sessionId}${agentVersionId ? `?version=${agentVersionId}` : ''}`)
  }

  return (
    <section ref={shown} className="conversation">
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
                <TriedVersionNotice {...tried} />
                <Composer outbox={outbox} agent={agent} onSend={send}>
                  <select
                    aria-label="Agent"
                    disabled={isSending || Boolean(agentVersionId)}
                    value={agent.id}
                    onChange={({ target }) => chosenAgent.set(target.value)}
                  >
                    {optionsOf(choices)}
                  </select>
                  <span className="muted mono truncate">{model}</span>
                </Composer>
                {model === 'offline/demo' && (
                  <Suggestions
                    tools={agent.tools ?? []}
                    disabled={isSending}
                    onSend={(text) => outbox.send(send, text)}
                  />
                )}
              </>
            ) : (
              <Empty icon="agent" title="No agents yet" action={<a href="#/agents">Go to agents</a>}>
                A chat needs an agent to answer it.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </section>
  )
}
