import { useEffect, useState } from 'react'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { addressWith } from '../shell/route.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Loaded } from '../ui/states.js'
import { SearchMessagesDocument } from './chat.generated.js'

const typingMs = 250

/** The best message of each conversation that matches. */
export function MessageHits({ text }: { text: string }) {
  const [query, setQuery] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => setQuery(text), typingMs)
    return () => clearTimeout(timer)
  }, [text])
  const hits = useQuery(SearchMessagesDocument, { workspaceId: useConsole().workspace.id, query })
  return (
    <Loaded query={hits}>
      {({ searchMessages: all }) =>
        all.length === 0 ? (
          <p className="muted small">No message matches.</p>
        ) : (
          all
            .filter((hit) => all.find(({ session }) => session.id === hit.session.id) === hit)
            .map(({ session, message, excerpt }) => (
              <a key={session.id} href={addressWith({ dialog: null }, `#/chat/${session.id}`)}>
                <div className="truncate">{session.title || 'Untitled'}</div>
                <div className="row muted small">
                  <span className="grow truncate" title={excerpt}>
                    {excerpt}
                  </span>
                  <RelativeTime time={message.createdAt} />
                </div>
              </a>
            ))
        )
      }
    </Loaded>
  )
}
