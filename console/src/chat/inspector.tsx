import './inspector.css'
import { useEffect } from 'react'
import type { Chat } from 'runwire/client'
import { usePaged } from '../data/use-query.js'
import { Button } from '../ui/button.js'
import { Empty, Loaded, LoadMore } from '../ui/states.js'
import { ContextBuildsDocument } from './chat.generated.js'
import { ModelCall } from './model-call.js'
import { useChatState } from './use-chat.js'

export function Inspector({ sessionId, chat, onClose }: { sessionId: string; chat: Chat; onClose(): void }) {
  const builds = usePaged(ContextBuildsDocument, { id: sessionId }, ({ session }) => {
    const page = session?.contextBuilds
    return page && { ...page, nodes: page.nodes.toReversed() }
  })
  const { reload } = builds
  // A call is stored when it ends, which adds an answer or ends its task.
  const lastAnswer = useChatState(chat, 'messages').findLast(({ __typename }) => __typename === 'AssistantMessage')
  const ended = useChatState(chat, 'ended')
  useEffect(() => {
    if (lastAnswer || ended) reload()
  }, [lastAnswer, ended, reload])

  return (
    <aside
      className="inspector"
      aria-label="Context inspector"
      onKeyDown={({ key, target, currentTarget }) =>
        key === 'Escape' && currentTarget.contains(target as Node) && onClose()
      }
    >
      <header className="bar">
        <h2>Context</h2>
        <span className="grow muted small">What the model was given</span>
        <Button icon="close" label="Close the inspector" autoFocus onClick={onClose} />
      </header>
      <div className="model-calls">
        <Loaded query={builds}>
          {(calls) => calls.map((build, index) => <ModelCall key={build.id} build={build} open={index === 0} />)}
        </Loaded>
        {builds.data?.length === 0 && (
          <Empty icon="layers" title="No model calls yet">
            Each call that the server makes is listed here when it ends.
          </Empty>
        )}
        <LoadMore list={builds} />
      </div>
    </aside>
  )
}
