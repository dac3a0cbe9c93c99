import { parseDocument, type SchemaOptions } from 'yaml'
import { isPlainObject } from './json.js'

export interface FrontMatter {
  /** Undefined if there is no front matter, or if it cannot be read. */
  fields: Record<string, unknown> | undefined
  /** Why what looks like front matter cannot be read. */
  fault?: string
  /** The text after the front matter, or all of it. */
  body: string
}

/** Larger front matter is no metadata, and YAML's parser takes long over it. */
const longestFrontMatter = 64 * 1024

const fenced = /^\s*?^---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/my

/** People write `title: Setup: part 1`, which YAML refuses. */
const quotingColons = (yaml: string) =>
  yaml.replace(/^([\w-]+:)[ \t]+([^\s"'[{|>].*)$/gm, (line, key: string, value: string) =>
    /:(\s|$)|^[@`*%]/.test(value) ? `${key} ${JSON.stringify(value.trim())}` : line,
  )

function readYaml(yaml: string, schema: SchemaOptions['schema']): Pick<FrontMatter, 'fields' | 'fault'> {
  const document = parseDocument(yaml, { schema, logLevel: 'error' })
  const [error] = document.errors
  if (error) return { fields: undefined, fault: error.message.split('\n')[0]?.replace(/:$/, '') }
  try {
    const fields: unknown = document.toJS() ?? {}
    return isPlainObject(fields) ? { fields } : { fields: undefined, fault: 'It is not a list of keys and values' }
  } catch {
    return { fields: undefined, fault: 'Its aliases cannot be resolved' }
  }
}

/** Takes `plainLines`. With the default schema every scalar is a string, so that a title of `1.10` stays as written. */
export function splitFrontMatter(text: string, schema: 'failsafe' | 'core' = 'failsafe'): FrontMatter {
  fenced.lastIndex = 0
  const match = fenced.exec(text.slice(0, longestFrontMatter))
  if (!match) return { fields: undefined, body: text }
  const strict = readYaml(match[1] ?? '', schema)
  const { fields } = strict.fields ? strict : readYaml(quotingColons(match[1] ?? ''), schema)
  return fields ? { fields, body: text.slice(match[0].length) } : { ...strict, body: text }
}

/** A field by its name in any letter case. */
export const fieldOf = (fields: FrontMatter['fields'], name: string) =>
  Object.entries(fields ?? {}).find(([key]) => key.toLowerCase() === name)?.[1]
