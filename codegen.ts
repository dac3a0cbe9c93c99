import { readdirSync } from 'node:fs'
import type { CodegenConfig } from '@graphql-codegen/cli'

/** Each file of operations gets its types in a file beside it. */
const typesOf = (documents: string) => [
  documents.replace(/\.graphql$/, '.generated.ts'),
  {
    documents,
    plugins: ['typescript-operations', 'typed-document-node'],
    config: { scalars: { ID: 'string', DateTime: 'string', JSON: 'unknown' }, useTypeImports: true },
  },
]

const operationsIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.graphql'))
    .map((path) => `${folder}/${path}`)

export default {
  schema: 'schema.graphql',
  generates: {
    ...Object.fromEntries(['src/client', 'console/src', 'examples'].flatMap(operationsIn).map(typesOf)),
    'src/client/cache-shape.generated.ts': { plugins: ['./codegen/cache-shape.cjs'] },
  },
} satisfies CodegenConfig
