import type { InputObjectRef } from '@pothos/core'
import type { Actor } from '../../access/actor.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { objectOf, type Ref, type Types } from './types.js'

/** The payload of mutations that give back one object. A resolver returns the object itself. */
export function payloadOf<Shape>(type: Ref<Shape>, field: string): Ref<Shape> {
  return objectOf<Shape>(`${type.name}Payload`, `The result of a mutation on one ${type.name}.`, (t) => ({
    [field]: t.field({ description: 'As it is after the change.', type: type as Ref<unknown>, resolve: (row) => row }),
  }))
}

const DeletePayload = objectOf<string>('DeletePayload', 'The result of a deletion.', (t) => ({
  deletedId: t.id({ description: 'The id of what is gone.', resolve: (id) => id }),
}))

type InputRef<Input> = InputObjectRef<Types, Input>
type Core = Context['core']

/** A mutation that takes `input` alone. */
export function inputField<Input, Result>(
  name: string,
  description: string,
  types: { input: InputRef<Input>; payload: Ref<Result> },
  apply: (core: Core, actor: Actor, input: Input) => Promise<Result>,
): void {
  builder.mutationField(name, (t) =>
    t.field({
      description,
      type: types.payload as Ref<unknown>,
      args: { input: t.arg({ description: 'What it takes.', type: types.input as InputRef<unknown>, required: true }) },
      resolve: (_root, { input }, { core, actor }) => apply(core, actor, input as Input),
    }),
  )
}

/** A mutation that takes an `id`, and the changes as `input`. */
export function updateField<Input, Result>(
  name: string,
  description: string,
  types: { input: InputRef<Input>; payload: Ref<Result> },
  update: (core: Core, actor: Actor, id: string, input: Input) => Promise<Result>,
): void {
  builder.mutationField(name, (t) =>
    t.field({
      description,
      type: types.payload as Ref<unknown>,
      args: {
        id: t.arg.id({ description: 'The id of what is to change.', required: true }),
        input: t.arg({ description: 'The changes.', type: types.input as InputRef<unknown>, required: true }),
      },
      resolve: (_root, { id, input }, { core, actor }) => update(core, actor, id, input as Input),
    }),
  )
}

export function deleteField(
  name: string,
  description: string,
  remove: (core: Core, actor: Actor, id: string) => Promise<void>,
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
