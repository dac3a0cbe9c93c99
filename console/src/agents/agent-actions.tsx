import { useAction } from '../data/use-action.js'
import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { DeleteButton, Losses } from '../ui/confirm.js'
import { chosenAgent } from './agent-choice.js'
import { type AgentRowFragment, DeleteAgentDocument, UpdateAgentDocument } from './agents.generated.js'

export function AgentActions({ agent, onDelete }: { agent: AgentRowFragment; onDelete?(): void }) {
  const { id, name, paused, triggers } = agent
  const { mayWrite, mayAdminister } = useConsole()
  const mutate = useMutate('AGENT')
  const toggle = useAction(() => mutate(UpdateAgentDocument, { id, input: { paused: !paused } }))
  const remove = () => mutate(DeleteAgentDocument, { id }).then(onDelete)
  const chat = () => {
    chosenAgent.set(id)
    navigate('#/chat')
  }
  return (
    <>
      {mayWrite && <Button icon="chat" label={`Chat with ${name}`} onClick={chat} />}
      {mayAdminister && (
        <>
          <Button
            icon={paused ? 'play' : 'pause'}
            label={`${paused ? 'Resume' : 'Pause'} ${name}`}
            onClick={toggle.run}
          />
          <DeleteButton id={id} what="agent" name={name} onConfirm={remove}>
            <p>Its unfinished tasks are cancelled. Its sessions stay readable.</p>
            <Losses lead="These triggers are deleted with it:" names={triggers?.map(({ name }) => name) ?? []} />
          </DeleteButton>
        </>
      )}
    </>
  )
}
