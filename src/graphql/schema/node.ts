import type { ObjectFieldsShape } from '@pothos/core'
import type { Reader } from '../../access/reader.js'
import { type IdKind, kindOf } from '../../lib/ids.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import type { Ref, Types } from './types.js'

export interface Identified {
  id: string
}

interface NodeKind {
  reader: Reader<Identified>
  typeOf(node: Identified): string
}

const kinds = new Map<IdKind | undefined, NodeKind>()

export const NodeRef = builder.interfaceRef<Identified>('Node').implement({
  description: 'An object that `node` can fetch.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Opaque, unique across types, safe in a URL and prefixed by kind: `agt_…`.' }),
  }),
  resolveType: (node) => kinds.get(kindOf(node.id))?.typeOf(node),
})

/** Lets `node` fetch the ids of one kind. */
export function fetchable<Row extends Identified>(kind: IdKind, reader: Reader<Row>, typeOf: (row: Row) => string) {
  kinds.set(kind, { reader, typeOf })
}

/** An object type that `node` can fetch, by its name or by the ref that was declared for it. */
export function nodeOf<Row extends Identified>(
  type: string | Ref<Row>,
  kind: IdKind,
  reader: Reader<NoInfer<Row>>,
  options: { description: string; fields: ObjectFieldsShape<Types, NoInfer<Row>> },
): Ref<Row> {
  const ref = typeof type === 'string' ? builder.objectRef<Row>(type) : type
  fetchable(kind, reader, () => ref.name)
  builder.objectType(ref as Ref<Identified>, { ...options, interfaces: [NodeRef] } as never)
  return ref
}

export async function findNode(context: Context, id: string): Promise<Identified | null> {
  const kind = kinds.get(kindOf(id))
  return kind ? context.find(kind.reader, id) : null
}

builder.queryField('node', (t) =>
  t.field({
    description: 'Any object by its id.',
    type: NodeRef,
    nullable: true,
    args: { id: t.arg.id({ required: true, description: "The object's id." }) },
    resolve: (_root, { id }, context) => findNode(context, id),
  }),
)

/** A query for one object of a type. */
export function lookUpField<Row extends Identified>(name: string, type: Ref<Row>, reader: Reader<Row>): void {
  builder.queryField(name, (t) =>
    t.field({
      description: `One ${name} by its id.`,
      type,
      nullable: true,
      args: { id: t.arg.id({ required: true, description: `The ${name}'s id.` }) },
      resolve: (_root, { id }, context) => context.find(reader, id) as never,
    }),
  )
}
