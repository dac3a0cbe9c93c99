import type { ComponentType } from 'react'
import { ChatPage } from './chat/chat-page.js'
import type { IconName } from './ui/icon.js'

export interface PageEntry {
  /** The first part of its address: `#/chat`. */
  path: string
  title: string
  icon: IconName
  adminOnly?: boolean
  /** `id` is the second part of the address, if there is one. */
  component: ComponentType<{ id?: string }>
}

/** In the order of the sidebar. The first is the home page. */
export const pages: PageEntry[] = [{ path: 'chat', title: 'Chat', icon: 'chat', component: ChatPage }]
