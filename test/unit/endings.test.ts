import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { shorterStems } from '../../src/search/endings.ts'
import { stemOf } from '../../src/search/terms.ts'

test('every start of every word of the manual leads to the stem of that word', () => {
  const docs = new URL('../../docs/', import.meta.url)
  const pages = readdirSync(docs).filter((name) => name.endsWith('.md'))
  const words = new Set(pages.flatMap((name) => readFileSync(new URL(name, docs), 'utf8').match(/\b[a-z]{4,}\b/g)))
  const lost = [...words].flatMap((word) =>
    [...word]
      .map((_letter, index) => word.slice(0, index + 1))
      .filter(
        (start) => !stemOf(word).startsWith(start) && ![stemOf(start), ...shorterStems(start)].includes(stemOf(word)),
      ),
  )
  expect(words.size).toBeGreaterThan(1000)
  expect(lost).toEqual([])
})
