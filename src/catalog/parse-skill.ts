import MarkdownIt from 'markdown-it'
import { badInput } from '../lib/errors.js'
import { fieldOf, splitFrontMatter } from '../lib/front-matter.js'
import { cleanDeep, type JsonObject } from '../lib/json.js'
import { firstChars, isBlank, plainLines } from '../lib/text.js'
import { longestDescription, skillFields } from './skill-input.js'
import type { SkillText } from './tables.js'

const markdown = new MarkdownIt({ html: true })
const ownFields = ['name', 'description']

const fault = (problem: string) => badInput('SKILL.md', problem)

/** Passes over headings, code, comments and rows of badges. */
function firstParagraph(body: string): string | undefined {
  const tokens = markdown.parse(firstChars(body, 16 * 1024), {})
  const paragraphs = tokens
    .filter((_token, index) => tokens[index - 1]?.type === 'paragraph_open')
    .map(({ children }) =>
      (children ?? [])
        .map(({ type, content }) => (type.endsWith('break') ? ' ' : /^(text|code_inline)$/.test(type) ? content : ''))
        .join(''),
    )
  const first = paragraphs.find((text) => !isBlank(text))
  return first && firstChars(first.trim(), 1024)
}

function textField(fields: JsonObject, key: string): string | undefined {
  const value = fieldOf(fields, key) ?? ''
  if (typeof value === 'object') throw fault(`Its ${key} must be text. Put it in quotes.`)
  return isBlank(String(value)) ? undefined : String(value).trim()
}

/** `PDF Tools` and `pdf_tools` are `pdf-tools`. Dropping any more would give `C++` and `C#` one name. */
const asName = (text: string) => text.toLowerCase().replace(/[\s_.:-]+/g, '-')

/** Reads a SKILL.md. This file loads two parsers, so the server imports it only when it is needed. */
export function parseSkill(text: string, folderName?: string): SkillText {
  const split = splitFrontMatter(plainLines(text), 'core')
  if (split.fault) throw fault(`Its front matter cannot be read. ${split.fault}.`)
  const fields = cleanDeep(split.fields ?? {}) as JsonObject
  const content = split.fields ? split.body.replace(/^\n/, '') : split.body

  const name = textField(fields, 'name') ?? folderName
  if (!name) throw fault('It needs a name in its front matter, or a folder to be named after.')
  const description = textField(fields, 'description') ?? firstParagraph(content)
  if (!description) throw fault('It needs a description in its front matter, or a first paragraph.')
  if (!skillFields.shape.name.safeParse(asName(name)).success)
    throw fault(`Its name, "${firstChars(name, 100)}", must be up to 64 of a-z and 0-9, with single hyphens between.`)
  if (!skillFields.shape.description.safeParse(description).success)
    throw fault(`Its description is longer than ${longestDescription} characters.`)

  const others = Object.entries(fields).filter(([key]) => !ownFields.includes(key.toLowerCase()))
  return { name: asName(name), description, frontMatter: Object.fromEntries(others), content }
}
