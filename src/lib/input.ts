import { z } from 'zod'
import { badInput } from './errors.js'
import { isPlainObject, type JsonObject } from './json.js'
import { isBlank } from './text.js'

const units: Record<string, string> = { string: 'character', array: 'item' }

/** Follows the name of the field. Where it gives nothing, zod's own words are used. */
export function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === null) return 'cannot be null'
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'is required'
  if (issue.code !== 'too_big' && issue.code !== 'too_small') return undefined
  const [bound, within, beyond] =
    issue.code === 'too_big' ? [issue.maximum, 'at most', 'less than'] : [issue.minimum, 'at least', 'more than']
  const amount = `${issue.inclusive === false ? beyond : within} ${bound}`
  const unit = units[issue.origin]
  return unit ? `must have ${amount} ${unit}${bound === 1 ? '' : 's'}` : `must be ${amount}`
}

/** Checks input, and refuses the first fault as BAD_USER_INPUT with its field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: plainWords })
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
