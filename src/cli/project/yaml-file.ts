import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, stringify } from 'yaml'
import { z } from 'zod'
import { messageOf } from '../../lib/errors.js'
import { plainWords } from '../../lib/input.js'
import { cleanDeep, isTooDeep } from '../../lib/json.js'
import type { Faults, Place } from './faults.js'

/** Mends what can mean only one thing: `contains: 30` is a text, and `policy: ask` is ASK. Gives whether it did. */
function mend(document: Document, issue: z.core.$ZodIssue): boolean {
  const node = document.getIn(issue.path, true)
  if (!isScalar(node) || node.value === null) return false
  const written = node.source ?? String(node.value)
  const choice =
    issue.code === 'invalid_value' && issue.values.find((one) => String(one).toLowerCase() === written.toLowerCase())
  const meant = issue.code === 'invalid_type' && issue.expected === 'string' ? written : choice
  if (!meant || meant === node.value) return false
  node.value = meant
  return true
}

/** Reads YAML that starts on the line after `linesAbove`. Undefined if it has faults, which are added with their lines. */
export function readYaml<Schema extends z.ZodType>(
  path: string,
  text: string,
  schema: Schema,
  faults: Faults,
  linesAbove = 0,
) {
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { lineCounter, prettyErrors: false, resolveKnownTags: false, logLevel: 'error' })
  const lineOf = (offset: number) => `${path}:${lineCounter.linePos(offset).line + linesAbove}`
  const at: Place = (...keys) => {
    const parent = document.getIn(keys.slice(0, -1), true)
    const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === keys.at(-1))?.key
    const node = key || document.getIn(keys, true)
    if (isNode(node) && node.range) return lineOf(node.range[0])
    return keys.length > 0 ? at(...keys.slice(0, -1)) : `${path}:1`
  }
  const [error] = document.errors
  if (error)
    return void faults.add(
      lineOf(error.pos[0]),
      error.code === 'MULTIPLE_DOCS' ? 'A file holds one YAML document' : error.message,
    )

  for (;;) {
    let given: unknown
    try {
      given = document.toJS() ?? {}
    } catch (cause) {
      return void faults.add(at(), messageOf(cause))
    }
    if (isTooDeep(given)) return void faults.add(at(), 'It is nested too deeply')
    const result = schema.safeParse(cleanDeep(given), { error: plainWords })
    if (result.success) return { value: result.data as z.output<Schema>, at }
    if (result.error.issues.filter((issue) => mend(document, issue)).length > 0) continue
    for (const issue of result.error.issues) {
      if (issue.code !== 'unrecognized_keys')
        faults.add(at(...issue.path), `${z.core.toDotPath(issue.path) || 'The file'}: ${issue.message}`)
      else
        for (const key of issue.keys)
          faults.add(
            at(...issue.path, key),
            `There is no setting named "${key}" here. Check its spelling and its capitals`,
          )
    }
    return undefined
  }
}

export const toYaml = (value: unknown) => stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 })
