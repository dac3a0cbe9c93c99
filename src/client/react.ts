'use client'

import { useCallback, useEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react'
import { conflict } from '../lib/errors.js'
import { Chat, type ChatOptions, type ChatState, initialState } from './chat.js'
import type { Client } from './client.js'
import type { ClientTool } from './client-tools.js'

export type ChatActions = Pick<
  Chat,
  'send' | 'steer' | 'rate' | 'fork' | 'edit' | 'stop' | 'retry' | 'decide' | 'loadEarlier'
>

const sessionOf = (options: ChatOptions) => ('sessionId' in options ? options.sessionId : undefined)

/**
 * A `Chat` for as long as the component is mounted. It starts anew when `client`, `sessionId` or `agentId` changes,
 * but not when `sessionId` becomes that of the session which it has just started. Keep `client` outside the component.
 */
export function useChat(client: Client, options: ChatOptions): ChatState & ChatActions {
  const latest = useRef(options)
  useEffect(() => {
    latest.current = options
  })
  const sessionId = sessionOf(options)
  const agentId = 'agentId' in options && !sessionId ? options.agentId : undefined
  const [opened, setOpened] = useState<{ chat: Chat; client: Client; sessionId?: string; agentId?: string }>()
  const fits =
    opened?.client === client &&
    (sessionId ? opened.chat.state.sessionId === sessionId : !opened.sessionId && opened.agentId === agentId)
  const chat = fits ? opened.chat : undefined
  const held = useRef<Chat>(undefined)

  useEffect(() => {
    if (chat && chat === held.current) {
      // From now on, options with no session ask for a new one.
      if (sessionId) setOpened((was) => was && { ...was, sessionId })
      return
    }
    // A tool's `run` is the latest render's, so that it never sees stale props.
    const live = ([name, tool]: [string, ClientTool]): [string, ClientTool] => [
      name,
      { ...tool, run: (...call) => (latest.current.tools?.[name] ?? tool).run(...call) },
    ]
    const { tools, sessionId: _none, ...settings } = latest.current as ChatOptions & { sessionId?: string }
    const liveTools = tools && Object.fromEntries(Object.entries(tools).map(live))
    held.current?.close()
    held.current = new Chat(client, { ...(sessionId ? { sessionId } : settings), tools: liveTools } as ChatOptions)
    setOpened({ chat: held.current, client, sessionId, agentId })
  }, [chat, client, sessionId, agentId])

  useEffect(
    () => () => {
      held.current?.close()
      held.current = undefined
    },
    [],
  )

  const before = useMemo(() => initialState(sessionId ?? null), [sessionId])
  const subscribe = useCallback((listener: () => void) => chat?.subscribe(listener) ?? (() => {}), [chat])
  const state = useSyncExternalStore(
    subscribe,
    () => chat?.state ?? before,
    () => before,
  )

  const actions = useMemo((): ChatActions => {
    const current = async () => {
      // A child's effect runs before this hook's.
      await Promise.resolve()
      if (!held.current) throw conflict('The component of this chat is not mounted.')
      return held.current
    }
    return {
      send: async (...given) => (await current()).send(...given),
      steer: async (...given) => (await current()).steer(...given),
      rate: async (...given) => (await current()).rate(...given),
      fork: async (...given) => (await current()).fork(...given),
      edit: async (...given) => (await current()).edit(...given),
      decide: async (...given) => (await current()).decide(...given),
      stop: async () => (await current()).stop(),
      retry: async () => (await current()).retry(),
      loadEarlier: async () => (await current()).loadEarlier(),
    }
  }, [])
  return useMemo(() => ({ ...state, ...actions }), [state, actions])
}
