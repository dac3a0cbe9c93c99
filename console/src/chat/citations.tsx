import type { AssistantMessage } from 'runwire/client'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { useDialog } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { Dialog } from '../ui/dialog.js'
import { CitedDocumentDocument } from './chat.generated.js'

type Citation = AssistantMessage['citations'][number]

const charsAround = 800

const labelOf = ({ title, page }: Citation) => (page ? `${title}, page ${page}` : title)

/** The quote alone, until the document has been read, or if that has changed since. */
function Passage({ citation: { docKey, page, quote } }: { citation: Citation }) {
  const { data } = useQuery(CitedDocumentDocument, { workspaceId: useConsole().workspace.id, key: docKey ?? '' })
  const content = data?.knowledgeDocs.nodes.find(({ key }) => key === docKey)?.content ?? ''
  const text = (page && content.split('\f')[page - 1]) || content
  const at = text.indexOf(quote)
  return (
    <pre className="source">
      {at > 0 && text.slice(Math.max(0, at - charsAround), at)}
      <mark>{quote}</mark>
      {at >= 0 && text.slice(at + quote.length, at + quote.length + charsAround)}
    </pre>
  )
}

function Cited({ name, citation, claim }: { name: string; citation: Citation; claim: string }) {
  const { isOpen, open, close } = useDialog(name)
  const { docKey, quote, url } = citation
  return (
    <li>
      <Button variant="ghost" icon="knowledge" onClick={open}>
        {labelOf(citation)}
      </Button>
      {isOpen && (
        <Dialog title={labelOf(citation)} wide onClose={close}>
          <div className="stack">
            <p className="muted">The answer says: {claim}</p>
            {docKey ? <Passage citation={citation} /> : quote && <blockquote>{quote}</blockquote>}
            {url && (
              <a href={url} target="_blank" rel="noreferrer">
                Open the original
              </a>
            )}
          </div>
        </Dialog>
      )}
    </li>
  )
}

export const Citations = ({ message: { id, text, citations } }: { message: AssistantMessage }) =>
  citations.length > 0 && (
    <ul className="row wrap citations" aria-label="Sources">
      {citations.map((citation, index) => (
        <Cited
          key={index}
          name={`source-${id}-${index}`}
          citation={citation}
          claim={text.slice(citation.start, citation.end)}
        />
      ))}
    </ul>
  )
