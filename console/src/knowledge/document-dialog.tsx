import { useQuery } from '../data/use-query.js'
import { addressWith, navigate } from '../shell/route.js'
import { fileHref } from '../shell/sign-in-state.js'
import { Badge } from '../ui/badge.js'
import { Facts, Source } from '../ui/details.js'
import { Dialog } from '../ui/dialog.js'
import { Loaded, Missing } from '../ui/states.js'
import { DocumentTextDocument } from './knowledge.generated.js'

export function DocumentDialog({ id }: { id: string }) {
  const query = useQuery(DocumentTextDocument, { id }, ['KNOWLEDGE_DOC'])
  const close = () => navigate(addressWith({}, '#/knowledge'), { replace: true })
  return (
    <Dialog title={query.data?.knowledgeDoc?.title ?? 'Document'} wide onClose={close}>
      <Loaded query={query}>
        {({ knowledgeDoc: doc }) =>
          doc ? (
            <div className="stack">
              <div className="row wrap">
                <code className="muted grow">{doc.key}</code>
                {doc.tags.map((tag) => (
                  <Badge key={tag}>{tag}</Badge>
                ))}
              </div>
              <Facts
                of={{
                  'End users': doc.groups.length > 0 ? `Only in ${doc.groups.join(', ')}` : 'All',
                  Language: doc.language ?? undefined,
                  File: doc.file ? <a href={fileHref(doc.file)}>{doc.file.name}</a> : undefined,
                  Original: doc.url ? (
                    <a href={doc.url} target="_blank" rel="noreferrer">
                      {doc.url}
                    </a>
                  ) : undefined,
                }}
              />
              <Source text={doc.content.replaceAll('\f', '\n\n')} />
            </div>
          ) : (
            <Missing what="document" />
          )
        }
      </Loaded>
    </Dialog>
  )
}
