import { useConsole } from '../shell/context.js'
import { StatusBadge } from '../ui/badge.js'
import { Icon } from '../ui/icon.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Loaded, LoadMore } from '../ui/states.js'
import { useLive } from '../ui/use-live.js'
import { usePaged } from '../ui/use-query.js'
import { SessionsDocument } from './chat.generated.js'

export function SessionList({ currentId, onChoose }: { currentId?: string; onChoose(): void }) {
  const { workspace } = useConsole()
  const list = usePaged(SessionsDocument, { workspaceId: workspace.id }, ({ sessions }) => sessions)
  useLive(['SESSION', 'TASK'], list.reload)
  return (
    <nav className="sessions" aria-label="Sessions">
      {/* biome-ignore lint/a11y/useValidAnchor: it leads to an address, and the click only closes the drawer */}
      <a className="button" href="#/chat" onClick={onChoose}>
        <Icon name="plus" />
        New chat
      </a>
      <div className="session-links">
        <Loaded query={list}>
          {(sessions) =>
            sessions.map(({ id, title, status, agent, updatedAt }) => (
              <a key={id} href={`#/chat/${id}`} aria-current={id === currentId ? 'page' : undefined} onClick={onChoose}>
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
