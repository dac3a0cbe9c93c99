import { z } from 'zod'
import { isPlainObject } from '../../lib/json.js'

const text = z.string('must be a string')
const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be a string').transform(String)
const valuesBy = (name: RegExp) =>
  z
    .record(z.string().regex(name), scalar, {
      error: ({ code }) => (code === 'invalid_key' ? 'is not a legal name' : 'must be an object'),
    })
    .default({})

const milliseconds = 'must be a number of milliseconds from 1000 to 86400000'
const common = {
  workspaces: z
    .union([z.literal('*').transform((all) => [all]), z.array(z.string())], 'must be a list of ids, or "*"')
    .optional(),
  sendUser: z.boolean('must be true or false').optional(),
  timeout: z.number(milliseconds).min(1000, milliseconds).max(86_400_000, milliseconds).optional(),
}

const stdioServer = z.object({
  type: z.literal('stdio'),
  command: text.min(1, 'must not be empty'),
  args: z.array(scalar, 'must be a list').default([]),
  cwd: text.optional(),
  env: valuesBy(/^[^=\0]+$/),
  ...common,
})
const httpServer = z.object({
  type: z.literal(['http', 'sse']),
  url: text,
  headers: valuesBy(/^[\w!#$%&'*+.^`|~-]+$/),
  // Claude Code has an object of its own under this key.
  oauth: z.preprocess(
    (value) => (typeof value === 'string' ? value : undefined),
    z.enum(['user', 'workspace'], 'must be "user" or "workspace"').optional(),
  ),
  oauthClient: z
    .strictObject(
      { id: text, secret: text, scope: text, params: z.record(z.string(), z.string()) },
      'must be { id, secret, scope, params }',
    )
    .partial()
    .optional(),
  ...common,
})

function withType(entry: unknown): unknown {
  if (!isPlainObject(entry)) return entry
  const type = entry.type ?? ('url' in entry ? 'http' : 'stdio')
  return { ...entry, type: type === 'streamable-http' ? 'http' : type }
}

export const serverEntry = z.preprocess(
  withType,
  z.discriminatedUnion('type', [stdioServer, httpServer], {
    error: ({ input }) => (isPlainObject(input) ? 'must be stdio, http or sse' : 'must be an object'),
  }),
)

/** One server as the file has it, with its `${…}` places unfilled. */
export type Definition = z.output<typeof serverEntry>
export type Definitions = Record<string, Definition>
