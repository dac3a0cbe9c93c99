import { useAction } from '../data/use-action.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { chosenAgent } from './agent-choice.js'
import { type AgentRowFragment, DeleteAgentDocument, UpdateAgentDocument } from './agents.generated.js'

interface Props {
  agent: AgentRowFragment
  onChange(): void
  onDelete?(): void
}

export function AgentActions({ agent: { id, name, paused }, onChange, onDelete = onChange }: Props) {
  const { client, mayWrite, mayAdminister } = useConsole()
  const toggle = useAction(() => client.request(UpdateAgentDocument, { id, input: { paused: !paused } }).then(onChange))
  const remove = () => client.request(DeleteAgentDocument, { id }).then(onDelete)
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
            Its unfinished tasks are cancelled. Its sessions stay readable.
          </DeleteButton>
        </>
      )}
    </>
  )
}
