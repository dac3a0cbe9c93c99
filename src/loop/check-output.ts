import { parseMarked, stringifyMarked } from '../lib/exact-json.js'
import { cleanDeep, isTooDeep, type JsonObject } from '../lib/json.js'
import { compileSchema } from '../lib/json-schema.js'

/** The answer as JSON text, or what is wrong with it. */
export type OutputCheck = { json: string; fault?: undefined } | { fault: string }

/** Models often fence their JSON, or say a few words around the fence, whatever they were told. */
function fenced(text: string): string {
  const start = text.indexOf('\n', text.indexOf('```'))
  return text.slice(start, text.lastIndexOf('```'))
}

export async function checkOutput(text: string, schema: JsonObject): Promise<OutputCheck> {
  let value = parseMarked(text)
  if (value === undefined && text.includes('```')) value = parseMarked(fenced(text))
  if (value === undefined) return { fault: 'it is not JSON' }
  if (isTooDeep(value)) return { fault: 'it is nested too deeply' }
  const json = stringifyMarked(cleanDeep(value))
  const fault = (await compileSchema(schema))(JSON.parse(json), 'answer')
  return fault === undefined ? { json } : { fault }
}
