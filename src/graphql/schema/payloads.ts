import type { Actor } from '../../access/actor.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import type { Ref } from './node.js'

/** The payload of mutations that give back one object. A resolver returns the object itself. */
export function payloadOf<Shape>(type: Ref<Shape>, field: string): Ref<Shape> {
  const payload = builder.objectRef<Shape>(`${type.name}Payload`)
  builder.objectType(payload as Ref<unknown>, {
    description: `The result of a mutation on one ${type.name}.`,
    fields: (t) => ({
      [field]: t.field({
        description: 'As it is after the change.',
        type: type as Ref<unknown>,
        resolve: (value) => value,
      }),
    }),
  })
  return payload
}

const DeletePayload = builder.objectRef<string>('DeletePayload').implement({
  description: 'The result of a deletion.',
  fields: (t) => ({ deletedId: t.id({ description: 'The id of what is gone.', resolve: (id) => id }) }),
})

export function deleteField(
  name: string,
  description: string,
  remove: (core: Context['core'], actor: Actor, id: string) => Promise<void>,
): void {
  builder.mutationField(name, (t) =>
    t.field({
      description,
      type: DeletePayload,
      args: { id: t.arg.id({ required: true, description: 'The id of what is to go.' }) },
      resolve: (_root, { id }, { core, actor }) => remove(core, actor, id).then(() => id),
    }),
  )
}
