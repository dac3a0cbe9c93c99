import { useLayoutEffect, useState, useSyncExternalStore } from 'react'
import { Chat, type ChatState } from 'runwire/client'
import { useConsole } from '../shell/context.js'

/** Follows the session, or prepares one with the agent, for as long as the component is shown. */
export function useChat({ sessionId, agentId }: { sessionId?: string; agentId?: string }): Chat | undefined {
  const { client } = useConsole()
  const [chat, setChat] = useState<Chat>()
  // Before the next key press, which would find no box to go into.
  useLayoutEffect(() => {
    const options = sessionId ? { sessionId } : agentId && { agentId }
    if (!options) return
    const opened = new Chat(client, options)
    setChat(opened)
    return () => opened.close()
  }, [client, sessionId, agentId])
  return chat
}

/** Renders again only when this part changes, so that a delta costs no more than its draft. */
export const useChatState = <Part extends keyof ChatState>(chat: Chat, part: Part) =>
  useSyncExternalStore(chat.subscribe, () => chat.state[part])
