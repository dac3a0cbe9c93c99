import type {
  InputFieldBuilder,
  InputFieldMap,
  InputObjectRef,
  InputShapeFromFields,
  ObjectFieldsShape,
  ObjectRef,
} from '@pothos/core'
import { builder } from '../builder.js'

export type Types = typeof builder.$inferSchemaTypes
export type InputFields = InputFieldBuilder<Types, 'InputObject'>
export type Ref<Shape> = ObjectRef<Types, Shape>

/** An object type that has no id of its own. For one that has, see `nodeOf`. */
export const objectOf = <Shape>(name: string, description: string, fields: ObjectFieldsShape<Types, Shape>) =>
  builder.objectRef<Shape>(name).implement({ description, fields }) as Ref<Shape>

export const inputOf = <Fields extends InputFieldMap>(
  name: string,
  description: string,
  fields: (t: InputFields) => Fields,
) => builder.inputType(name, { description, fields }) as InputObjectRef<Types, InputShapeFromFields<Fields>>
