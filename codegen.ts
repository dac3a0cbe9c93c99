import type { CodegenConfig } from '@graphql-codegen/cli'

export default {
  schema: 'schema.graphql',
  generates: {
    'src/client/operations.generated.ts': {
      documents: 'src/client/operations.graphql',
      plugins: ['typescript-operations', 'typed-document-node'],
      config: { scalars: { ID: 'string', DateTime: 'string', JSON: 'unknown' }, useTypeImports: true },
    },
  },
} satisfies CodegenConfig
