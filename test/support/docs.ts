import { readFileSync } from 'node:fs'

export const readPage = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')

/** The code of a page's fenced blocks, in one language or in all. */
export const examplesIn = (path, language = '\\w+') =>
  [...readPage(path).matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code)

/** Node's arguments for running this code. */
export const asModule = (code) => ['--input-type=module', '--eval', code]
