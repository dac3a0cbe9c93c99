import type { ArgBuilder, InputFieldMap, InputShapeFromFields, InterfaceRef } from '@pothos/core'
import type { GraphQLResolveInfo } from 'graphql'
import type { Standing } from '../../access/actor.js'
import {
  checkPageArgs,
  countRows,
  defaultPageSize,
  type Listing,
  largestPageSize,
  type Page,
  type PageArgs,
  readPages,
} from '../../db/paging.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { objectOf, type Ref, type Types } from './types.js'

/** The page and the count are each read only if the query asks for them. */
export interface Connection<Row> {
  page(): Promise<Page<Row>>
  count(): Promise<number>
}

const PageInfo = objectOf<Page<unknown>>('PageInfo', 'Where a page lies in its list.', (t) => ({
  hasNextPage: t.exposeBoolean('hasNextPage', { description: 'Whether rows follow this page.' }),
  hasPreviousPage: t.exposeBoolean('hasPreviousPage', { description: 'Whether rows come before this page.' }),
  startCursor: t.string({
    description: 'For `before`. Null on an empty page.',
    nullable: true,
    resolve: ({ edges }) => edges[0]?.cursor,
  }),
  endCursor: t.string({
    description: 'For `after`. Null on an empty page.',
    nullable: true,
    resolve: ({ edges }) => edges.at(-1)?.cursor,
  }),
}))

type RowType<Row> = Ref<Row> | InterfaceRef<Types, Row>

const connections = new Map<string, Ref<Connection<unknown>>>()

/** The type of a paged list of `type`, which is declared when it is first asked for. */
export function connectionOf<Row>(type: RowType<Row>): Ref<Connection<Row>> {
  if (!connections.has(type.name)) connections.set(type.name, declareConnection(type as Ref<unknown>))
  return connections.get(type.name) as Ref<Connection<Row>>
}

function declareConnection(node: Ref<unknown>) {
  const edge = objectOf<Page<unknown>['edges'][number]>(
    `${node.name}Edge`,
    `One ${node.name} and its place in the list.`,
    (t) => ({
      cursor: t.exposeString('cursor', { description: 'For `after` and `before`.' }),
      node: t.expose('node', { description: 'The row.', type: node }),
    }),
  )
  return objectOf<Connection<unknown>>(`${node.name}Connection`, `A page of a list of ${node.name}.`, (t) => ({
    nodes: t.field({
      description: 'The rows of the page.',
      type: [node],
      resolve: async ({ page }) => (await page()).edges.map((one) => one.node),
    }),
    edges: t.field({
      description: 'The rows of the page, with their cursors.',
      type: [edge],
      resolve: async ({ page }) => (await page()).edges,
    }),
    pageInfo: t.field({ description: 'Where the page lies.', type: PageInfo, resolve: ({ page }) => page() }),
    totalCount: t.int({
      description: 'The length of the whole list. It is counted row by row.',
      resolve: ({ count }) => count(),
    }),
  }))
}

export const pageArgs = builder.args((arg) => ({
  first: arg.int({
    description: `How many rows from the start: ${defaultPageSize} by default, ${largestPageSize} at most.`,
  }),
  after: arg.string({ description: 'Only rows after this cursor.' }),
  last: arg.int({ description: `How many rows from the end: ${largestPageSize} at most.` }),
  before: arg.string({ description: 'Only rows before this cursor.' }),
}))

export const workspaceIdDescription = "Default: the token's workspace, else the one that the caller joined first."
export const workspaceArg = builder.args((arg) => ({ workspaceId: arg.id({ description: workspaceIdDescription }) }))

/**
 * The same field with the same arguments is read for all its parents in one statement. A listing that depends on the
 * caller's standing names its workspace, since lists of different workspaces cannot then share one.
 */
export function connect<Row>(
  context: Context,
  info: GraphQLResolveInfo,
  args: PageArgs,
  listing: Listing<Row>,
  parentId: string,
  workspaceId = '',
): Connection<Row> {
  checkPageArgs(listing.order, args)
  const columns = context.columnsUnder(info.fieldNodes)
  const identity = `${info.parentType.name}.${info.fieldName} ${workspaceId} ${JSON.stringify(args)} ${columns}`
  let page: Promise<Page<Row>> | undefined
  return {
    page() {
      page ??= context.batch(identity, parentId, (ids) => readPages(context.reading(columns), listing, ids, args))
      return page
    },
    count: () => context.batch(`count ${identity}`, parentId, (ids) => countRows(context.core.db, listing, ids)),
  }
}

/** The options of a field that pages through a list of its parent. */
export const paged = <Row>(type: RowType<Row>, listing: Listing<NoInfer<Row>>, description: string) => ({
  description,
  type: connectionOf(type),
  args: pageArgs,
  resolve: ({ id }: { id: string }, args: PageArgs, context: Context, info: GraphQLResolveInfo) =>
    connect(context, info, args, listing, id),
})

/** A query that pages through a list of the workspace that its arguments name. */
export function workspaceListField<Row, Filters extends InputFieldMap = Record<never, never>>(
  name: string,
  description: string,
  type: RowType<Row>,
  listingFor: (standing: Standing, filters: NoInfer<InputShapeFromFields<Filters>>) => Listing<NoInfer<Row>>,
  filters?: (arg: ArgBuilder<Types>) => Filters,
): void {
  builder.queryField(name, (t) =>
    t.field({
      description,
      type: connectionOf(type) as Ref<Connection<unknown>>,
      args: { ...workspaceArg, ...(filters?.(t.arg) as object), ...pageArgs },
      async resolve(_root, args, context, info) {
        const standing = await context.actor.enter(context.core.db, args.workspaceId)
        const listing = listingFor(standing, args as InputShapeFromFields<Filters>)
        return connect(context, info, args, listing, standing.workspaceId)
      },
    }),
  )
}
