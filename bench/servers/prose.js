import { readdirSync, readFileSync } from 'node:fs'

const docs = new URL('../../docs/', import.meta.url)
const text = readdirSync(docs)
  .filter((name) => name.endsWith('.md'))
  .flatMap((name) =>
    readFileSync(new URL(name, docs), 'utf8')
      .replace(/```.*?```/gs, '')
      .split('\n'),
  )
  .filter((line) => /^[A-Za-z]/.test(line))
  .join(' ')
  .replace(/[^\w .,:;'-]/g, '')

/** Real English, from anywhere in the manual. It needs no escaping in JSON. */
export function prose(length) {
  const start = Math.floor(Math.random() * (text.length - length))
  return text.slice(start, start + length)
}
