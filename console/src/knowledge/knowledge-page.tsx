import './knowledge.css'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { addressWith, useParam } from '../shell/route.js'
import { compact } from '../ui/format.js'
import { Icon } from '../ui/icon.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { DropZone } from '../upload/drop-zone.js'
import { FileButton } from '../upload/file-button.js'
import { UploadStatus } from '../upload/upload-status.js'
import { useUpload } from '../upload/use-upload.js'
import { DocumentActions, type DocumentName } from './document-actions.js'
import { DocumentDialog } from './document-dialog.js'
import { DocumentsDocument, type DocumentsQuery } from './knowledge.generated.js'
import { MemoriesButton } from './memories.js'
import { SearchResults } from './search-results.js'
import { uploadDocuments } from './upload-documents.js'

type Row = DocumentsQuery['knowledgeDocs']['nodes'][number]

const columns: Column<Row>[] = [
  {
    header: 'Document',
    cell: ({ id, key, title }) => (
      <Named name={title} href={addressWith({}, `#/knowledge/${id}`)}>
        <code>{key}</code>
      </Named>
    ),
  },
  { header: 'Groups', wideOnly: true, cell: ({ groups }) => <Short text={groups.join(', ')} /> },
  { header: 'Characters', end: true, wideOnly: true, cell: ({ chars }) => compact(chars) },
  { header: 'Changed', cell: ({ updatedAt }) => <RelativeTime time={updatedAt} /> },
]

export function KnowledgePage({ id }: { id?: string }) {
  const { client, workspace, mayAdminister } = useConsole()
  const workspaceId = workspace.id
  const documents = usePaged(DocumentsDocument, { workspaceId }, (data) => data.knowledgeDocs, ['KNOWLEDGE_DOC'])
  const [typedGroups, setGroups] = useParam('groups')
  const groups = typedGroups.split(',').flatMap((group) => group.trim() || [])
  const to = { workspaceId, groups: groups.length > 0 ? groups : undefined }
  const upload = useUpload((files, ask) => uploadDocuments(client, to, files, ask), documents.reload)
  const [search, setSearch] = useParam('search')
  const actions = (doc: DocumentName) => <DocumentActions doc={doc} upload={upload} />
  return (
    <Page
      title="Knowledge"
      description="Documents that agents can search and read."
      actions={
        <>
          <MemoriesButton />
          {mayAdminister && (
            <>
              <input
                aria-label="Groups for uploads"
                placeholder="For groups (optional)"
                title="Only end users in one of these groups, with commas between, will find what you upload."
                value={typedGroups}
                onChange={({ target }) => setGroups(target.value)}
              />
              <FileButton folder disabled={upload.pending} onPick={upload.pick}>
                Upload folder
              </FileButton>
              <FileButton variant="primary" disabled={upload.pending} onPick={upload.pick}>
                Upload files
              </FileButton>
              <DropZone label="Drop to upload" onDrop={upload.drop} />
            </>
          )}
        </>
      }
    >
      <UploadStatus upload={upload} />
      {Boolean(search || documents.data?.length) && (
        <label className="knowledge-search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search"
            placeholder="Search as an agent would"
            maxLength={2000}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        </label>
      )}
      {search.trim() ? (
        <SearchResults text={search.trim()} actions={actions} />
      ) : (
        <Table
          label="Documents"
          list={documents}
          columns={columns}
          actions={mayAdminister ? actions : undefined}
          empty={
            <Empty icon="knowledge" title="No documents yet">
              {mayAdminister
                ? 'Drop PDF, Word, Excel, CSV, HTML, Markdown or text files here, or a whole folder of them.'
                : 'Ask an admin to upload some.'}
            </Empty>
          }
        />
      )}
      {id && <DocumentDialog id={id} />}
    </Page>
  )
}
