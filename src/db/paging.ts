import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely'
import { groupBy } from '../lib/collections.js'
import { badInput } from '../lib/errors.js'
import { tryParseJson } from '../lib/json.js'
import { cleanText } from '../lib/text.js'
import type { Executor } from './executor.js'

export const defaultPageSize = 50
export const largestPageSize = 200

export interface PageArgs {
  first?: number | null
  after?: string | null
  last?: number | null
  before?: string | null
}

export interface Page<Row> {
  edges: { cursor: string; node: Row }[]
  hasNextPage: boolean
  hasPreviousPage: boolean
}

type KeyType = 'timestamptz' | 'text' | 'int'

/** An order with no ties. `name` goes into cursors, so that one list refuses another's. */
export interface Order<Row> {
  name: string
  direction: 'asc' | 'desc'
  keys: [field: keyof Row & string, type: KeyType][]
}

type Dated = { id: string; createdAt: Date }

export const byCreation = <Row extends Dated>(name: string, direction: 'asc' | 'desc'): Order<Row> => ({
  name,
  direction,
  keys: [
    ['createdAt', 'timestamptz'],
    ['id', 'text'],
  ],
})

/** A list that belongs to a parent, such as a workspace's agents. `rows` holds only what the caller may see. */
export interface Listing<Row> {
  order: Order<Row>
  // Kysely's own types for the tables in scope say nothing that paging needs.
  rows(parentId: RawBuilder<string>): Pick<SelectQueryBuilder<never, never, Row>, 'toOperationNode' | 'compile'>
}

const parentId = sql<string>`parent.id`
const parents = (ids: readonly string[]) => sql`unnest(${ids}::text[]) as parent(id)`

const fitsType: Record<KeyType, (value: unknown) => boolean> = {
  timestamptz: (value) => typeof value === 'string' && /^[12]\d{3}-/.test(value) && new Date(value).toJSON() === value,
  text: (value) => typeof value === 'string' && value === cleanText(value),
  int: (value) => typeof value === 'number' && (value | 0) === value,
}

const encodeCursor = <Row>({ name, keys }: Order<Row>, row: Row) =>
  Buffer.from(JSON.stringify([name, ...keys.map(([field]) => row[field])])).toString('base64url')

function decodeCursor<Row>({ name, keys }: Order<Row>, cursor: string, field: string): RawBuilder<unknown> {
  const parsed = tryParseJson(Buffer.from(cursor, 'base64url').toString())
  const [kind, ...values] = Array.isArray(parsed) ? parsed : []
  if (kind !== name || !keys.every(([, type], index) => fitsType[type](values[index]))) {
    throw badInput(field, 'is not a cursor of this list')
  }
  return sql`(${sql.join(keys.map(([, type], index) => sql`${values[index]}::${sql.raw(type)}`))})`
}

function pageSize({ first, last }: PageArgs): number {
  if (first != null && last != null) throw badInput('last', 'cannot be given together with first')
  const size = first ?? last ?? defaultPageSize
  if (size < 0 || size > largestPageSize) {
    throw badInput(first == null ? 'last' : 'first', `must be from 0 to ${largestPageSize}`)
  }
  return size
}

export function checkPageArgs<Row>(order: Order<Row>, args: PageArgs): void {
  pageSize(args)
  if (args.after != null) decodeCursor(order, args.after, 'after')
  if (args.before != null) decodeCursor(order, args.before, 'before')
}

/** The same page of each parent's list, in one statement. Its cost does not depend on how deep the page lies. */
export async function readPages<Row>(
  db: Executor,
  { order, rows }: Listing<Row>,
  parentIds: readonly string[],
  args: PageArgs,
): Promise<Page<Row>[]> {
  const size = pageSize(args)
  const backward = args.last != null || (args.first == null && args.before != null && args.after == null)
  const ascending = order.direction === 'asc'
  const keys = order.keys.map(([field]) => sql.ref(`item.${field}`))
  const compare = (field: 'after' | 'before', operator: string) => {
    const cursor = args[field]
    return cursor == null
      ? undefined
      : sql`(${sql.join(keys)}) ${sql.raw(operator)} ${decodeCursor(order, cursor, field)}`
  }
  const sorted = (up: boolean) => sql.join(keys.map((key) => sql`${key} ${sql.raw(up ? 'asc' : 'desc')}`))
  const bounds = [compare('after', ascending ? '>' : '<'), compare('before', ascending ? '<' : '>'), sql`true`]
  const inPage = sql.join(bounds.filter(Boolean), sql` and `)
  const behind = backward ? compare('before', ascending ? '>=' : '<=') : compare('after', ascending ? '<=' : '>=')
  const anyBehind = behind
    ? sql`(select true from ${rows(parentId)} as item where ${behind} order by ${sorted(ascending === backward)} limit 1)`
    : sql`false`

  const found = await db.all(sql<Row & { listId: string; anyBehind: boolean | null; isRow: true | null }>`
    with list as materialized (select parent.id, ${anyBehind} as any_behind from ${parents(parentIds)})
    select parent.id as list_id, parent.any_behind, item.*
    from list as parent
    left join lateral (
      select item.*, true as is_row from ${rows(parentId)} as item
      where ${inPage} order by ${sorted(ascending !== backward)} limit ${size + 1}
    ) as item on true
    order by ${sorted(ascending !== backward)}`)

  const byList = groupBy(found, (row) => row.listId)
  return parentIds.map((id) => {
    const group = byList.get(id) ?? []
    const nodes = group.filter((row) => row.isRow)
    const anyAhead = nodes.length > size
    const anyBehind = group[0]?.anyBehind === true
    const edges = nodes.slice(0, size).map((node) => ({ cursor: encodeCursor<Row>(order, node), node }))
    return backward
      ? { edges: edges.reverse(), hasNextPage: anyBehind, hasPreviousPage: anyAhead }
      : { edges, hasNextPage: anyAhead, hasPreviousPage: anyBehind }
  })
}

export async function countRows<Row>(db: Executor, { rows }: Listing<Row>, ids: readonly string[]): Promise<number[]> {
  const counts = await db.all(sql<{ id: string; count: number }>`
    select parent.id, (select count(*)::int from ${rows(parentId)} as item) as count from ${parents(ids)}`)
  const byId = new Map(counts.map(({ id, count }) => [id, count]))
  return ids.map((id) => byId.get(id) ?? 0)
}
