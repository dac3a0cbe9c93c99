import './knowledge.css'
import { useState } from 'react'
import { compact } from '../parts/format.js'
import { DropZone, PickButton, UploadStatus } from '../parts/upload.js'
import { useUpload } from '../parts/use-upload.js'
import { useConsole } from '../shell/context.js'
import { IconButton } from '../ui/button.js'
import { Confirm } from '../ui/dialog.js'
import { Icon } from '../ui/icon.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Loaded, LoadMore } from '../ui/states.js'
import { type Column, Table } from '../ui/table.js'
import { useLive } from '../ui/use-live.js'
import { usePaged } from '../ui/use-query.js'
import { DocumentDialog } from './document-dialog.js'
import { DeleteKnowledgeDocDocument, DocumentsDocument, type DocumentsQuery } from './knowledge.generated.js'
import { SearchResults } from './search-results.js'
import { uploadDocuments } from './upload-documents.js'

type Row = DocumentsQuery['knowledgeDocs']['nodes'][number]

const columns: Column<Row>[] = [
  {
    header: 'Document',
    cell: ({ id, key, title }) => (
      <div className="main-cell">
        <a className="name-link" href={`#/knowledge/${id}`}>
          {title}
        </a>
        <code className="muted">{key}</code>
      </div>
    ),
  },
  { header: 'Characters', align: 'end', wideOnly: true, cell: ({ chars }) => compact(chars) },
  { header: 'Changed', cell: ({ updatedAt }) => <RelativeTime time={updatedAt} /> },
]

export function KnowledgePage({ id }: { id?: string }) {
  const { client, workspace, isAdmin } = useConsole()
  const documents = usePaged(DocumentsDocument, { workspaceId: workspace.id }, (data) => data.knowledgeDocs)
  useLive(['KNOWLEDGE_DOC'], documents.reload)
  const upload = useUpload((files) => uploadDocuments(client, workspace.id, files), documents.reload)
  const [search, setSearch] = useState('')
  const [doomed, setDoomed] = useState<Row>()
  const isBare = documents.data?.length === 0
  const pickers = isAdmin && (
    <div className="row">
      <PickButton upload={upload} folder>
        Upload folder
      </PickButton>
      <PickButton upload={upload} variant="primary">
        Upload files
      </PickButton>
    </div>
  )
  const actions: Column<Row> = {
    header: '',
    cell: (row) => (
      <div className="row-actions">
        <IconButton icon="trash" label={`Delete ${row.title}`} onClick={() => setDoomed(row)} />
      </div>
    ),
  }
  return (
    <DropZone upload={upload}>
      <Page
        title="Knowledge"
        description="Documents that agents can search and read."
        actions={Boolean(documents.data?.length) && pickers}
      >
        <UploadStatus upload={upload} />
        {!isBare && (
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
        {search.trim() && !isBare ? (
          <SearchResults text={search.trim()} />
        ) : (
          <>
            <Loaded query={documents}>
              {(rows) =>
                isBare ? (
                  <Empty icon="knowledge" title="No documents yet" action={pickers}>
                    {isAdmin
                      ? 'Drop Markdown or text files here, or a whole folder of them.'
                      : 'Ask an admin to upload some.'}
                  </Empty>
                ) : (
                  <Table label="Documents" rows={rows} columns={isAdmin ? [...columns, actions] : columns} />
                )
              }
            </Loaded>
            <LoadMore list={documents} />
          </>
        )}
        {id && <DocumentDialog id={id} />}
        {doomed && (
          <Confirm
            title={`Delete ${doomed.title}?`}
            submit="Delete document"
            onSubmit={() => client.request(DeleteKnowledgeDocDocument, { id: doomed.id }).then(documents.reload)}
            onClose={() => setDoomed(undefined)}
          >
            Agents will no longer find it.
          </Confirm>
        )}
      </Page>
    </DropZone>
  )
}
