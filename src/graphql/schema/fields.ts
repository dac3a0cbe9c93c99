import type { Reader } from '../../access/reader.js'
import { readNamedUsers } from '../../access/users.js'
import { readNamedAgents } from '../../catalog/agent-reads.js'
import { noUsage, type UsageSum } from '../../usage/records.js'
import type { Context } from '../context.js'
import type { Identified } from './node.js'
import { AgentRef, UsageRef, UserRef } from './refs.js'

// The options of the kinds of field that many types have. A `key` names the id in the field's parent.

export const time = (description: string) => ({ description, type: 'DateTime' as const })
export const optionalTime = (description: string) => ({ ...time(description), nullable: true as const })

/** The row that the parent points to. */
export const link = <Type, Row extends Identified, Key extends string>(
  type: Type,
  reader: Reader<Row>,
  key: Key,
  description: string,
) => ({
  description,
  type,
  resolve: (parent: Record<Key, string | null>, _args: object, context: Context) => context.get(reader, parent[key]),
})

/** The same, or null where there is none or it is hidden. */
export const optionalLink = <Type, Row extends Identified, Key extends string>(
  type: Type,
  reader: Reader<Row>,
  key: Key,
  description: string,
) => ({
  description,
  type,
  nullable: true as const,
  resolve: (parent: Record<Key, string | null>, _args: object, context: Context) => context.find(reader, parent[key]),
})

export const agentLink = (description: string) => link(AgentRef, readNamedAgents, 'agentId', description)

/** The rows whose `field` points to the parent. */
export const linkedFrom = <Type, Field extends string, Row extends Record<Field, string | null>>(
  type: Type,
  reader: Reader<Row>,
  field: Field,
  description: string,
) => ({
  description,
  type: [type] as [Type],
  resolve: ({ id }: Identified, _args: object, context: Context) => context.many(reader, field as never, id),
})

/** A user whom a visible object names, as the object's workspace knows them. */
export function userIn(context: Context, { workspaceId }: { workspaceId: string }, userId: string | null | undefined) {
  if (!userId) return null
  return context.batch(`users ${workspaceId}`, userId, async (ids) => {
    const byId = new Map((await readNamedUsers(context.core.db, workspaceId, ids)).map((user) => [user.id, user]))
    return ids.map((id) => byId.get(id) ?? null)
  })
}

export const userLink = <Key extends string>(key: Key, description: string) => ({
  description,
  type: UserRef,
  nullable: true as const,
  resolve: (parent: { workspaceId: string } & { [K in Key]?: string | null }, _args: object, context: Context) =>
    userIn(context, parent, parent[key]),
})

/** Null for an end user. */
export const totalUsage = (reader: Reader<UsageSum & Identified>, description: string) => ({
  description: `${description} Null for an end user.`,
  type: UsageRef,
  nullable: true as const,
  resolve: ({ id }: Identified, _args: object, context: Context) =>
    context.forMembers(async () => (await context.find(reader, id)) ?? noUsage),
})
