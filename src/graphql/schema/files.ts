import { fileUrl, readFiles } from '../../documents/files.js'
import type { StoredFile } from '../../documents/tables.js'
import { createFile } from '../../documents/upload.js'
import type { FilePart } from '../../sessions/messages/parts.js'
import { workspaceIdDescription } from './connection.js'
import { nodeOf } from './node.js'
import { inputField, payloadOf } from './payloads.js'
import { inputOf, objectOf } from './types.js'

export const FileRef = nodeOf<StoredFile>('File', 'file', readFiles, {
  description:
    "An upload. It is its uploader's until a message or a document uses it, and an unused one goes after a day.",
  fields: (t) => ({
    name: t.exposeString('name', { description: 'As it was uploaded, without any folder.' }),
    mediaType: t.exposeString('mediaType', {
      description: 'The bytes decide it, and among kinds of text the name does.',
    }),
    bytes: t.exposeInt('bytes', { description: 'Its size.' }),
    sha256: t.string({
      description: 'Of its bytes, in hexadecimal.',
      resolve: ({ hash }) => Buffer.from(hash, 'base64url').toString('hex'),
    }),
    url: t.string({
      description: 'Signed. It needs no token, and is good for at least a day.',
      resolve: ({ id }, _args, { core }) => fileUrl(core, id),
    }),
  }),
})

export const FileBlockRef = objectOf<FilePart>('FileBlock', 'A file that is attached to a message.', (t) => ({
  name: t.exposeString('name', { description: "The file's name." }),
  file: t.field({
    description: 'Null once its uploader has been erased.',
    type: FileRef,
    nullable: true,
    resolve: ({ id }, _args, context) => context.find(readFiles, id),
  }),
}))

const CreateFileInput = inputOf('CreateFileInput', 'A file to upload.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  name: t.string({ description: 'Its extension tells HTML, CSV, Markdown and plain text apart.', required: true }),
  data: t.string({
    description: 'Base64. `POST /files?name=NAME` takes the bytes as they are, and answers `{ id }`.',
    required: true,
  }),
}))

inputField(
  'createFile',
  'Takes a PDF, DOCX, XLSX, HTML, CSV, text or image file. One that cannot be read is BAD_USER_INPUT, with its cause.',
  { input: CreateFileInput, payload: payloadOf(FileRef, 'file') },
  createFile,
)
