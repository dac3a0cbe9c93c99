import type { CodegenConfig } from '@graphql-codegen/cli'

const typesOf = (name: string) => ({
  [`src/client/${name}.generated.ts`]: {
    documents: `src/client/${name}.graphql`,
    plugins: ['typescript-operations', 'typed-document-node'],
    config: { scalars: { ID: 'string', DateTime: 'string', JSON: 'unknown' }, useTypeImports: true },
  },
})

export default {
  schema: 'schema.graphql',
  generates: { ...typesOf('operations'), ...typesOf('loading') },
} satisfies CodegenConfig
