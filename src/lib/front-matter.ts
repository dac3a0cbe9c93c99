import { parseDocument, visit } from 'yaml'
import { isPlainObject, isTooDeep } from './json.js'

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

const opened = /^\s*---[ \t]*\n+[\w-]+:/

/** A line that starts with a key, and the indented lines below it. */
const entry = /(?<=^|\n)([\w-]+):(.*(?:\n+ .*)*)/g

type Schema = 'failsafe' | 'core'

function readYaml(yaml: string, schema: Schema): Pick<FrontMatter, 'fields' | 'fault'> {
  // The empty line stands for the opening fence, so that a fault has the file's line number.
  const document = parseDocument(`\n${yaml}`, { schema, resolveKnownTags: false, logLevel: 'error' })
  const [error] = document.errors
  if (error) return { fields: undefined, fault: error.message.split('\n')[0]?.replace(/:$/, '') }
  try {
    visit(document, {
      Scalar(_key, scalar) {
        if (typeof scalar.value === 'number' && JSON.stringify(scalar.value) !== scalar.source)
          scalar.value = scalar.source
      },
    })
    const fields: unknown = document.toJS() ?? {}
    if (isTooDeep(fields)) return { fields: undefined, fault: 'It is nested too deeply' }
    return isPlainObject(fields) ? { fields } : { fields: undefined, fault: 'It is not a list of keys and values' }
  } catch {
    return { fields: undefined, fault: 'Its aliases cannot be resolved' }
  }
}

/** People indent with tabs, and write `title: Setup: part 1` or `hint: [file] [line]`. YAML refuses all three. */
const mended = (yaml: string, schema: Schema) =>
  yaml
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    .replace(entry, (whole, key: string, value: string) => {
      const spaced = `${key}: ${value.replace(/^[^\S\n]+/, '')}`
      if (value.startsWith('//')) return whole
      if (readYaml(spaced, schema).fields || /^\s*\n/.test(value)) return spaced
      return `${key}: ${JSON.stringify(value.trim().replace(/\s+/g, ' '))}`
    })

/**
 * Takes `plainLines`. With the default schema every scalar is a string. With `core` there are also booleans, nulls and
 * numbers, but `1.10` and `007` still stay as written.
 */
export function splitFrontMatter(text: string, schema: Schema = 'failsafe'): FrontMatter {
  const head = text.slice(0, longestFrontMatter)
  fenced.lastIndex = 0
  const match = fenced.exec(head)
  if (!match) return { fields: undefined, body: text, ...(opened.test(head) && { fault: 'No line of --- closes it' }) }
  const strict = readYaml(match[1] ?? '', schema)
  const { fields } = strict.fields ? strict : readYaml(mended(match[1] ?? '', schema), schema)
  return fields ? { fields, body: text.slice(match[0].length) } : { ...strict, body: text }
}

/** A field by its name in any letter case. */
export const fieldOf = (fields: FrontMatter['fields'], name: string) =>
  Object.entries(fields ?? {}).find(([key]) => key.toLowerCase() === name)?.[1]
