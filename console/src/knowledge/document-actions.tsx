import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { DeleteButton } from '../ui/confirm.js'
import { FileButton } from '../upload/file-button.js'
import type { Upload } from '../upload/use-upload.js'
import { DeleteKnowledgeDocDocument } from './knowledge.generated.js'
import { replaceDocument } from './upload-documents.js'

export interface DocumentName {
  id: string
  key: string
  title: string
}

/** They name the document by its key, since several may have one title. */
export function DocumentActions({ doc: { id, key, title }, upload }: { doc: DocumentName; upload: Upload }) {
  const { client, workspace, mayAdminister } = useConsole()
  const mutate = useMutate('KNOWLEDGE_DOC')
  if (!mayAdminister) return null
  return (
    <>
      <FileButton
        single
        label={`Replace ${key}`}
        onPick={(files) => upload.pick(files, (...given) => replaceDocument(client, workspace.id, key, ...given))}
      />
      <DeleteButton id={id} what="document" name={key} onConfirm={() => mutate(DeleteKnowledgeDocDocument, { id })}>
        Agents will no longer find “{title}”.
      </DeleteButton>
    </>
  )
}
