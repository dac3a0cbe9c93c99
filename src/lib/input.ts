import { z } from 'zod'
import { badInput } from './errors.js'
import { isPlainObject, type JsonObject } from './json.js'
import { isBlank } from './text.js'

/** Checks input, and refuses the first fault as BAD_USER_INPUT with its field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: (issue) => (issue.input === null ? 'cannot be null' : undefined) })
  if (result.success) return result.data
  const [issue] = result.error.issues
  throw badInput(z.core.toDotPath(issue?.path ?? []) || 'input', issue?.message ?? 'is not valid')
}

/** Outside an update, null means the default. */
export const withoutNulls = (input: object) =>
  Object.fromEntries(Object.entries(input).filter(([, value]) => value != null))

export const filledText = z.string().refine((text) => !isBlank(text), 'cannot be blank')

/** A name or key, short enough to be indexed. */
export const label = z.string().trim().max(200).pipe(filledText)

export const jsonObject = z.custom<JsonObject>(isPlainObject, 'must be a JSON object')

export const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' })

/** For another program's output: a field that is odd is left out, and does not cost the rest. */
export const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)
