import type { Limits } from '../../lib/limit.js'
import { builder } from '../builder.js'
import { objectOf } from './types.js'

const LimitsRef = objectOf<Limits>('Limits', 'The largest input that this server takes, in bytes.', (t) => {
  const field = (name: keyof Limits, description: string) =>
    t.float({ description, resolve: (limits) => limits[name].value })
  return {
    imageBytes: field('imageBytes', 'One image.'),
    messageBytes: field('messageBytes', 'The text of a message, or a prompt.'),
    documentBytes: field('documentBytes', 'One knowledge document.'),
    skillBytes: field('skillBytes', 'A skill with its files.'),
  }
})

builder.queryField('limits', (t) =>
  t.field({
    description: 'Lets a client refuse a large file before it uploads it.',
    type: LimitsRef,
    resolve: (_root, _args, { core }) => core.limits,
  }),
)
