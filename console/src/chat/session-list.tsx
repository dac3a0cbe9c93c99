import type { Ref } from 'react'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { addressWith, useParam } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { LinkButton } from '../ui/button.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Loaded, LoadMore } from '../ui/states.js'
import { SessionsDocument } from './chat.generated.js'
import { MessageHits } from './message-hits.js'

export function SessionList({ currentId, ref }: { currentId?: string; ref: Ref<HTMLElement> }) {
  const { workspace, mayWrite } = useConsole()
  const list = usePaged(SessionsDocument, { workspaceId: workspace.id }, (data) => data.sessions, ['SESSION', 'TASK'], {
    newestFirst: true,
  })
  const [search, setSearch] = useParam('find')
  return (
    <nav ref={ref} className="sessions" aria-label="Sessions">
      {mayWrite && (
        <LinkButton icon="plus" href="#/chat">
          New chat
        </LinkButton>
      )}
      {Boolean(search || list.data?.length) && (
        <input
          type="search"
          aria-label="Search chats"
          placeholder="Search chats"
          maxLength={2000}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {search.trim() && (
        <div className="session-links">
          <MessageHits text={search.trim()} />
        </div>
      )}
      <div className="session-links" hidden={search.trim() !== ''}>
        <Loaded query={list}>
          {(sessions) =>
            sessions.map(({ id, title, status, agent, updatedAt }) => (
              <a
                key={id}
                href={addressWith({ dialog: null }, `#/chat/${id}`)}
                aria-current={id === currentId ? 'page' : undefined}
              >
                <div className="truncate">{title || 'Untitled'}</div>
                <div className="row muted small">
                  <span className="grow truncate">{agent.name}</span>
                  {status === 'IDLE' ? <RelativeTime time={updatedAt} /> : <StatusBadge status={status} />}
                </div>
              </a>
            ))
          }
        </Loaded>
        {list.data?.length === 0 && <p className="muted small">Your chats will be listed here.</p>}
        <LoadMore list={list} />
      </div>
    </nav>
  )
}
