import type { Expression } from 'kysely'
import type { Executor, Statement } from '../db/executor.js'
import { anyOf } from '../db/query.js'
import type { Actor, Standing } from './actor.js'

/** Reads rows for many keys at once, leaving out those that the actor may not see. */
export type Reader<Row> = (db: Executor, actor: Actor, keys: readonly string[]) => Promise<Row[]>

/** `key` stands for any one of the keys. */
type Select<Row> = (key: Expression<string>) => Statement<Row>

/** Keeps the rows that `sees` allows. */
export function readerOf<Facts, Row extends Facts & { workspaceId: string }>(
  sees: (standing: Standing, row: Facts) => boolean,
  select: Select<Row>,
): Reader<Row> {
  return async (db, actor, keys) => actor.filter(db, await db.all(select(anyOf(keys))), sees)
}

/** Checks nothing: for the parts of what the actor has already reached. */
export function partsReader<Row>(select: Select<Row>): Reader<Row> {
  return (db, _actor, keys) => db.all(select(anyOf(keys)))
}
