import { limitDefaults } from '../../../src/lib/limit.ts'

const megabyte = 1024 * 1024
const { requestBytes, requestValues, messageBytes, jsonBytes, skillFiles, skillBytes } = limitDefaults
const { queryBytes, queryTokens, queryDepth, documentBytes, knowledgeFiles } = limitDefaults

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ')

/** What the requests refer to. The skills and their agents form a cycle of lists without pages. */
export async function seed(api) {
  const skillIds = []
  for (let index = 0; index < 30; index++) skillIds.push(await api.createSkill({ name: `linked-${index}` }))
  for (let index = 0; index < 30; index++) await api.createAgent({ skillIds })
  return {
    agentId: await api.createAgent({ model: 'offline/demo' }),
    linkedId: skillIds[0],
    plainId: await api.createSkill({ name: 'plain', content: 'x'.repeat(megabyte) }),
    escapedId: await api.createSkill({ name: 'escaped', content: '\x01'.repeat(megabyte) }),
  }
}

const padded = (json) => `{"query":"{ __typename }","variables":{"pad":${json}}}`
const ofBytes = (bytes) => padded(`"${'x'.repeat(bytes - padded('""').length)}"`)
const mutation = (name, input) => ({
  query: `mutation ($input: ${name[0].toUpperCase()}${name.slice(1)}Input!) { ${name}(input: $input) { __typename } }`,
  variables: { input },
})
const withInput =
  (name, make) =>
  ({ agentId }) =>
    mutation(name, { agentId, ...make() })
const skill = (name, count, bytes) =>
  mutation('createSkill', {
    name,
    description: 'A skill.',
    content: '',
    files: Array.from({ length: count }, (_, index) => ({ path: `${index}.md`, content: 'x'.repeat(bytes) })),
  })
const documents = (count, bytes) =>
  mutation('loadKnowledge', {
    files: Array.from({ length: count }, (_, index) => ({
      path: `${index}.md`,
      content: ''.padEnd(bytes, '-- word --'),
    })),
  })
const copies = (id, count) => ({ query: `{ skill(id: "${id}") { ${times(count, (n) => `a${n}: content`)} } }` })
const ofDepth = (depth) => {
  const path = Array.from({ length: depth - 2 }, (_, level) => (level % 2 ? 'currentTask {' : 'session {'))
  return { query: `{ task(id: "none") { ${path.join(' ')} id ${'}'.repeat(depth)}` }
}
const doubling = (type, leaf) =>
  `${times(60, (n) => `fragment F${n} on ${type} { ...F${n + 1} ...F${n + 1} }`)} fragment F60 on ${type} { ${leaf} }`
const pages = (variables, declared = '$outer: Int, $inner: Int') => ({
  query: `query (${declared}) { sessions(first: $outer) { nodes { events(first: $inner) { sequence taskId } } } }`,
  variables,
})

/** For each limit, the bodies of requests that come just `within` it, and that go `beyond` it. */
export const requests = {
  requestBytes: {
    within: { 'a body': () => ofBytes(requestBytes) },
    beyond: { 'one byte more': () => ofBytes(requestBytes + 1), 'a body of 100 MB': () => ofBytes(100 * megabyte) },
  },
  requestValues: {
    within: {
      'a long list': () => padded(`[${'0,'.repeat(requestValues - 10)}0]`),
      'commas in a string': () => padded(`"\\"${',[{'.repeat(requestValues)}"`),
    },
    beyond: {
      'millions of tiny values': () => padded(`[${'{},'.repeat(10_000_000)}0]`),
      'millions of open brackets': () => padded('['.repeat(10_000_000)),
    },
  },
  responseBytes: {
    within: { 'aliases of a large text': ({ plainId }) => copies(plainId, 63) },
    beyond: {
      'aliases of a large text': ({ plainId }) => copies(plainId, 1500),
      'aliases of a text that grows when escaped': ({ escapedId }) => copies(escapedId, 63),
    },
  },
  messageBytes: {
    within: { 'a message': withInput('sendMessage', () => ({ text: 'é'.repeat(messageBytes / 2) })) },
    beyond: {
      'two bytes more': withInput('sendMessage', () => ({ text: 'é'.repeat(messageBytes / 2 + 1) })),
      'a message': withInput('sendMessage', () => ({ text: 'x'.repeat(30 * megabyte) })),
      'a page context': withInput('sendMessage', () => ({ text: 'Hi', pageContext: 'x'.repeat(5 * megabyte) })),
      'a prompt': withInput('createTask', () => ({ prompt: 'x'.repeat(5 * megabyte) })),
      instructions: () => mutation('createAgent', { name: 'Wordy', instructions: 'x'.repeat(5 * megabyte) }),
    },
  },
  jsonBytes: {
    within: { metadata: withInput('createSession', () => ({ metadata: { a: 'x'.repeat(jsonBytes - 8) } })) },
    beyond: { metadata: withInput('createSession', () => ({ metadata: { a: 'x'.repeat(10 * megabyte) } })) },
  },
  skillFiles: {
    within: { 'a skill': () => skill('many', skillFiles, 1) },
    beyond: { 'a skill': () => skill('too-many', 50_000, 1) },
  },
  skillBytes: {
    within: { 'a skill': () => skill('large', 8, skillBytes / 8) },
    beyond: { 'a skill': () => skill('too-large', 30, megabyte) },
  },
  documentBytes: {
    within: { 'a document': () => documents(1, documentBytes) },
    beyond: { 'a document': () => documents(1, 30 * megabyte) },
  },
  knowledgeFiles: {
    within: { 'a load': () => documents(knowledgeFiles, 1) },
    beyond: { 'a load': () => documents(50_000, 1) },
  },
  queryBytes: {
    within: { 'a query': () => ({ query: '{ __typename }'.padEnd(queryBytes) }) },
    beyond: {
      'millions of comments': () => ({ query: `${'#\n'.repeat(10_000_000)}{ __typename }` }),
      'one huge name': () => ({ query: `{ ${'x'.repeat(30 * megabyte)} }` }),
    },
  },
  queryTokens: {
    within: { aliases: () => ({ query: `{ ${times((queryTokens - 2) / 3, (n) => `a${n}: __typename`)} }` }) },
    beyond: {
      aliases: () => ({ query: `{ ${times(7000, (n) => `a${n}: __typename`)} }` }),
      'empty lines': () => ({ query: `${'\n'.repeat(100_000)}{ ${times(1000, (n) => `a${n}`)} }` }),
    },
  },
  queryDepth: {
    within: { fields: () => ofDepth(queryDepth) },
    beyond: {
      'one level more': () => ofDepth(queryDepth + 1),
      'hundreds of levels': () => ofDepth(400),
      'levels in fragments': () => ({
        query: `{ task(id: "none") { ...F0 } } fragment F100 on Task { id }
          ${times(100, (n) => `fragment F${n} on Task { session { currentTask { ...F${n + 1} } } }`)}`,
      }),
    },
  },
  queryCost: {
    within: { 'page sizes in variables': () => pages({ outer: 124, inner: 1000 }) },
    beyond: {
      'page sizes in variables': () => pages({ outer: 125, inner: 1000 }),
      'page sizes in defaults': () => pages({}, '$outer: Int = 200, $inner: Int = 1000'),
      'fragments that double each other': () => ({ query: `{ ...F0 } ${doubling('Query', '__typename')}` }),
      'doubling fragments in introspection': () => ({
        query: `{ __schema { ...F0 } } ${doubling('__Schema', 'description')}`,
      }),
      'aliases in nested introspection': () => ({
        query: `{ __schema { types { fields { type { ofType { fields { ${times(1200, (n) => `a${n}: name`)} } } } } } } }`,
      }),
      'thousands of fields of one name': () => ({ query: `{ viewer { ${'id '.repeat(4900)} } }` }),
      'lists that are longer than estimated': ({ linkedId }) => ({
        query: `{ skill(id: "${linkedId}") { agents { ${times(300, (n) => `a${n}: skills { id }`)} } } }`,
      }),
      'a cycle through lists without pages': ({ linkedId }) => ({
        query: `{ skill(id: "${linkedId}") { ${'agents { skills { '.repeat(3)} id ${'}'.repeat(8)}`,
      }),
    },
  },
}

export function bodyOf(make, seeded) {
  const body = make(seeded)
  return typeof body === 'string' ? body : JSON.stringify(body)
}
