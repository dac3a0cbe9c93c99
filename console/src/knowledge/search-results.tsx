import { type ReactNode, useEffect, useState } from 'react'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { addressWith } from '../shell/route.js'
import { Empty, Loaded, Loading } from '../ui/states.js'
import type { DocumentName } from './document-actions.js'
import { SearchKnowledgeDocument } from './knowledge.generated.js'

const typingMs = 250

/** The section's heading is shown above its excerpt already. */
const withoutHeading = (excerpt: string) => excerpt.replace(/^#{1,6} .*\n/, '')

/** Marks the words that begin with one that was typed. */
function Marked({ text, query }: { text: string; query: string }) {
  const words = query.match(/[\p{L}\p{N}]{3,}/gu)
  if (!words) return text
  const parts = text.split(new RegExp(`(?<![\\p{L}\\p{N}])((?:${words.join('|')})\\p{L}*)`, 'iu'))
  return parts.map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part))
}

interface Props {
  text: string
  actions(doc: DocumentName): ReactNode
}

export function SearchResults({ text, actions }: Props) {
  const [query, setQuery] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setQuery(text), typingMs)
    return () => clearTimeout(timer)
  }, [text])
  return query ? <Hits text={query} actions={actions} /> : <Loading />
}

function Hits({ text: query, actions }: Props) {
  const { workspace } = useConsole()
  const hits = useQuery(SearchKnowledgeDocument, { workspaceId: workspace.id, query }, ['KNOWLEDGE_DOC'])
  return (
    <Loaded query={hits}>
      {(data) =>
        data.searchKnowledge.length > 0 ? (
          <ol className="knowledge-hits" aria-label="Results">
            {data.searchKnowledge.map(({ doc, heading, page, excerpt }) => (
              <li key={doc.id} className="card">
                <div>
                  <a href={addressWith({}, `#/knowledge/${doc.id}`)}>{doc.title}</a>
                  {heading && heading !== doc.title && <span className="muted"> › {heading}</span>}
                  {page && <span className="muted"> › page {page}</span>}
                </div>
                <p>
                  <Marked text={withoutHeading(excerpt)} query={query} />
                </p>
                <div className="row">
                  <code className="muted grow">{doc.key}</code>
                  {actions(doc)}
                </div>
              </li>
            ))}
          </ol>
        ) : (
          <Empty icon="search" title="Nothing found">
            Try other words, or fewer.
          </Empty>
        )
      }
    </Loaded>
  )
}
