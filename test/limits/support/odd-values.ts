const cursor = (...parts) => Buffer.from(JSON.stringify(parts)).toString('base64url')
const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`)

// Text that does not compress, which an index cannot hold.
const noise = Array.from({ length: 6000 }, (_, index) =>
  String.fromCodePoint(0x4e00 + ((index * index) % 20_011)),
).join('')

const texts = [
  ...['', ' ', '\0', 'a\0b', '\ud800', 'a\udc00b', '\\u0000', "'; --", '%_\\', '__proto__', 'constructor'],
  ...['x'.repeat(100_000), noise, `${noise}@example.com`, '😀'.repeat(100), 'anthropic/\0', 'anthropic/', '../..'],
]

/** Odd values for each scalar type. */
export const oddValues = {
  String: texts,
  ID: [...texts, 0, -1, 'agt_', 'msg_\0', 'ses_\ud800', 'usr_none', 'ctx_none', `tsk_${noise}`],
  Int: [0, -1, 1, 201, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 0.5],
  Float: [0, -1, Number.MAX_VALUE, -Number.MAX_VALUE, Number.MIN_VALUE, 1e-320, 1e39, 2 ** 53, 'NaN'],
  Boolean: [true, false, 'true'],
  DateTime: [
    ...['0000-01-01T00:00:00Z', '1000-01-01T00:00:00+23:59', '8999-12-31T23:59:59.999999999-23:59'],
    ...['9999-12-31T23:59:59-23:59', '+275760-09-13T00:00:00Z', '2026-02-30T00:00:00Z', '2026-01-01', '', 0],
  ],
  JSON: [
    ...['', '\0', 0, false, [], [[]], {}, nested(60), nested(100), { a: noise }, { '': null }],
    ...[{ '\0': '\0', '\ud800': ['\udc00'] }, { a: Number.MAX_VALUE, b: Number.MIN_VALUE }, { a: '\\u0000' }],
    ...[{ maxTokens: 1e300 }, { temperature: Number.MIN_VALUE }, { toJSON: 1, toString: 1, constructor: null }],
    JSON.parse('{"__proto__": {"polluted": true}}'),
  ],
}

/** A real cursor of the list, with each of its parts spoilt in turn. */
export function spoiltCursors(real) {
  const parts = JSON.parse(Buffer.from(real, 'base64url').toString())
  const spoilers = ['\0', '\ud800', 2 ** 31, -1, 0.5, null, {}, '0000-01-01T00:00:00.000Z', '2026-02-30T00:00:00.000Z']
  const spoilt = parts.flatMap((_, index) => spoilers.map((spoiler) => cursor(...parts.with(index, spoiler))))
  return [real, real.slice(0, -3), cursor(parts[0]), ...spoilt]
}
