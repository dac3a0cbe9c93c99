import { z } from 'zod'
import { httpUrl } from '../lib/input.js'

// What the environment's settings and the config have in common.

export const baseUrl = httpUrl.transform((url) => url.replace(/\/+$/, ''))
// fetch refuses such a URL, and quotes it in its error.
export const providerUrl = baseUrl.refine(
  (url) => !/^[^/]*\/\/[^/]*@/.test(url),
  'must not hold a user name or password',
)
export const versionFault = 'must not end in /v1, which is added'
export const headerSafe = z.string().regex(/^[!-~]+$/, 'must be printable ASCII with no spaces')

/** As Anthropic's own tools take them: `Name: value`, one to a line. */
export const headerLines = z
  .string()
  .transform((text) => [...text.matchAll(/^\s*([^:\s]+)\s*:(.*)$/gm)])
  .transform(
    (lines) => Object.fromEntries(lines.map(([, name, value = '']) => [name, value.trim()])) as Record<string, string>,
  )

const dollars = z.number().min(0)

export const priceShape = z.strictObject({
  input: dollars,
  output: dollars,
  cacheRead: dollars.optional(),
  cacheWrite: dollars.optional(),
  webSearches: dollars.optional(),
})
