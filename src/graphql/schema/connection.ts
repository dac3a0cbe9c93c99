import type { ArgBuilder, OutputType } from '@pothos/core'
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
import type { Ref } from './node.js'

type Types = typeof builder.$inferSchemaTypes

/** The page and the count are each read only if the query asks for them. */
export interface Connection<Row> {
  page(): Promise<Page<Row>>
  count(): Promise<number>
}

const PageInfo = builder.objectRef<Page<unknown>>('PageInfo').implement({
  description: 'Where a page lies in its list.',
  fields: (t) => ({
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
  }),
})

export function connectionOf<Row>(nodeType: OutputType<Types> & { name: string }): Ref<Connection<Row>> {
  const node = nodeType as Ref<unknown>
  const edge = builder.objectRef<Page<unknown>['edges'][number]>(`${node.name}Edge`).implement({
    description: `One ${node.name} and its place in the list.`,
    fields: (t) => ({
      cursor: t.exposeString('cursor', { description: 'For `after` and `before`.' }),
      node: t.expose('node', { description: 'The row.', type: node }),
    }),
  })
  return builder.objectRef<Connection<unknown>>(`${node.name}Connection`).implement({
    description: `A page of a list of ${node.name}.`,
    fields: (t) => ({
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
    }),
  }) as unknown as Ref<Connection<Row>>
}

export const pageArgs = (arg: ArgBuilder<Types>) => ({
  first: arg.int({
    description: `How many rows from the start: ${defaultPageSize} by default, ${largestPageSize} at most.`,
  }),
  after: arg.string({ description: 'Only rows after this cursor.' }),
  last: arg.int({ description: `How many rows from the end: ${largestPageSize} at most.` }),
  before: arg.string({ description: 'Only rows before this cursor.' }),
})

export const workspaceIdDescription = "Default: the token's workspace, else the one that the caller joined first."
export const workspaceArg = (arg: ArgBuilder<Types>) => ({
  workspaceId: arg.id({ description: workspaceIdDescription }),
})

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

/** A list of the workspace that the arguments name. */
export async function connectInWorkspace<Row, Args extends PageArgs & { workspaceId?: string | null }>(
  context: Context,
  info: GraphQLResolveInfo,
  args: Args,
  listingFor: (standing: Standing, args: Args) => Listing<Row>,
): Promise<Connection<Row>> {
  const standing = await context.actor.enter(context.core.db, args.workspaceId)
  return connect(context, info, args, listingFor(standing, args), standing.workspaceId)
}
