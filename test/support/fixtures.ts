import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { test } from 'vitest'

const root = new URL('../../../shared/fixtures/', import.meta.url)

export const fixture = (path) => fileURLToPath(new URL(path, root))

/** Other projects' recordings, which are not shipped. Without them, one skipped test says so. */
export function recordingsIn(folder) {
  const url = new URL(`${folder}/`, root)
  if (existsSync(url)) return readdirSync(url).map((name) => ({ name, bytes: readFileSync(new URL(name, url)) }))
  test.skip(`needs the recorded streams in shared/fixtures/${folder}, beside the project`, () => {})
  return []
}

/** The JSON of each `data:` line. */
export const dataOf = (bytes) => [...bytes.toString().matchAll(/^data: ?(\{.*)$/gm)].map(([, json]) => JSON.parse(json))

export const testWithFixtures = (name, run) =>
  test(name, (context) => {
    context.skip(!existsSync(root), 'This needs shared/fixtures, beside the project.')
    return run(context)
  })
