import { createTenant } from '../../access/support/tenant.ts'

const docFields = 'id key title summary tags content chars'

/** The knowledge of one caller's workspace. `load` takes contents by path. */
export const libraryOf = (api) => ({
  api,
  load: (files, fields = `created updated unchanged docs { ${docFields} }`) =>
    api.mutate('loadKnowledge', { files: Object.entries(files).map(([path, content]) => ({ path, content })) }, fields),
  hits: (query, fields = 'doc { key } heading excerpt score', first = 10) =>
    api.gql(`query ($query: String!, $first: Int) { searchKnowledge(query: $query, first: $first) { ${fields} } }`, {
      query,
      first,
    }),
  async keys(query) {
    return (await this.hits(query, 'doc { key }')).map(({ doc }) => doc.key)
  },
})

/** In a workspace of its own. */
export async function createLibrary(runwire, files = {}) {
  const tenant = await createTenant(runwire)
  const library = { ...libraryOf(tenant.owner), tenant }
  await library.load(files, 'created')
  return library
}
