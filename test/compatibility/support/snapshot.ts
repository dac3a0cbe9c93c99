import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildSchema, getNamedType, isAbstractType, isLeafType } from 'graphql'
import { chunks } from '../../../src/lib/collections.ts'
import { framesThrough, request } from '../../plain-streams/support/reader.ts'

/** These change with the clock, or by being read. */
const unsteady = ['Token.lastUsedAt', 'Runtime.online', 'McpStatus.connections']

const lists = {
  viewer: '',
  viewerToken: '',
  workspace: '',
  workspaces: '',
  agents: '(first: 200)',
  sessions: '(first: 200)',
  tasks: '(first: 200)',
  skills: '(first: 200)',
  knowledgeDocs: '(first: 200)',
  auditLog: '(first: 200)',
  runtimes: '',
  webhooks: '',
  mcpStatus: '',
  searchKnowledge: '(query: "kitten")',
  usage: '(from: "2020-01-01T00:00:00Z", to: "2100-01-01T00:00:00Z", groupBy: AGENT)',
}

export const schemaOf = (release) => buildSchema(readFileSync(join(release, 'schema.graphql'), 'utf8'))

const isNode = (type) => type.getInterfaces?.().some(({ name }) => name === 'Node')

/** Every field of the type, through `depth` nodes. Of the nodes beyond those, it takes the id. */
function selectionOf(schema, type, depth) {
  if (isLeafType(type)) return ''
  if (isNode(type) && depth === 0) return '{ __typename id }'
  if (isAbstractType(type)) {
    const members = schema.getPossibleTypes(type).map((one) => `... on ${one} ${selectionOf(schema, one, depth)}`)
    return `{ ${members.join(' ')} }`
  }
  const fields = Object.values(type.getFields())
    .filter(({ name }) => !unsteady.includes(`${type}.${name}`))
    .map(({ name, type: fieldType, args }) => {
      // A removed message is reached only through its event.
      const below = name === 'message' ? 1 : isNode(type) ? depth - 1 : depth
      const page = args.some((arg) => arg.name === 'first') ? '(first: 200)' : ''
      return `${name}${page} ${selectionOf(schema, getNamedType(fieldType), below)}`
    })
  return `{ __typename ${fields.join(' ')} }`
}

function* nodesIn(value) {
  if (!value || typeof value !== 'object') return
  if (value.__typename && value.id) yield [value.id, value.__typename]
  for (const part of Object.values(value)) yield* nodesIn(part)
}

/** A frame's link changes on the hour. */
const withoutSignatures = (value) => JSON.parse(JSON.stringify(value).replace(/\?expires=\d+&signature=[^"]+/g, ''))

/**
 * All that each reader is given by the release's schema and by the plain streams, as `{ 'READER TYPE ID': value }`.
 * Every reader asks for every node that a reader before it has found, so the first should be the one who sees most.
 */
export async function takeSnapshot(schema, readers) {
  const snapshot = {}
  const found = new Map()
  for (const [reader, api] of Object.entries(readers)) {
    const note = (key, value) => {
      snapshot[`${reader} ${key}`] = withoutSignatures(value)
      for (const [id, type] of nodesIn(value)) found.set(id, type)
    }

    for (const [name, args] of Object.entries(lists)) {
      const selection = selectionOf(schema, getNamedType(schema.getQueryType().getFields()[name].type), 0)
      const { data, errors } = await api.raw(`{ ${name}${args} ${selection} }`)
      const refusal = errors?.find(({ extensions }) => extensions.code !== 'FORBIDDEN')
      if (refusal) throw new Error(`${reader} could not read ${name}: ${refusal.message}`)
      note(`Query ${name}`, errors ? 'FORBIDDEN' : data[name])
    }

    const asked = new Set()
    while (asked.size < found.size) {
      const unasked = [...found].filter(([id]) => !asked.has(id))
      const type = unasked[0][1]
      const ids = unasked.filter(([, own]) => own === type).map(([id]) => id)
      for (const batch of chunks(ids, 50)) {
        const { data, errors } = await api.raw(`{ ${batch.map((id, n) => `n${n}: node(id: "${id}") { ...All }`)} }
          fragment All on ${type} ${selectionOf(schema, schema.getType(type), 1)}`)
        if (errors) throw new Error(`${reader} could not read a ${type}: ${JSON.stringify(errors[0])}`)
        for (const [n, id] of batch.entries()) {
          asked.add(id)
          const node = data[`n${n}`]
          // It follows `Runtime.online`.
          if (node?.runtimeMode === 'LOCAL') delete node.status
          note(`${type} ${id}`, node)
          if (type === 'Session' && node?.lastSequence) await noteStreams(api, node, note)
        }
      }
    }
  }
  return snapshot
}

async function noteStreams(api, { id, events }, note) {
  const last = {
    native: events.at(-1),
    // Not every event has a line in this format.
    claude: events.findLast(({ __typename, message }) =>
      ['TaskFinished', 'AssistantMessage', 'ToolResult'].includes(message?.__typename ?? __typename),
    ),
  }
  for (const [format, event] of Object.entries(last)) {
    if (!event) continue
    const frames = await framesThrough(await request(api, id, { format }), event.sequence)
    note(
      `${format} ${id}`,
      frames.map(({ id, data }) => [id, data]),
    )
  }
}
