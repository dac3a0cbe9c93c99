const tool = (name, readOnly, run) => ({
  name,
  description: `The ${name} tool.`,
  inputSchema: { type: 'object' },
  readOnly,
  run,
})

export const thrownText = 'connect ECONNREFUSED billing-db.internal:5432'

/** For `createServer`, of a release and of today alike. */
export const tools = [
  tool('refund', false, ({ order }) => `Refunded order ${order}.`),
  tool('dump', true, () => 'word '.repeat(1600)),
  tool('camera', true, ({ file }, { attachImage }) => {
    attachImage(Buffer.from(file, 'base64'))
    return 'Taken.'
  }),
  tool('billing', true, () => {
    throw new Error(thrownText)
  }),
]
