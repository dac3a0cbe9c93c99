import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseKeepingDigits, parseMarked, stringifyMarked } from '../../src/lib/exact-json.ts'
import { ResponseBuilder } from '../../src/models/response-builder.ts'

test('any JSON reads as JSON.parse reads it, and an integer of any length is written back as it came', () => {
  const property = fc.property(fc.json(), fc.bigInt(-(10n ** 20n), 10n ** 20n), (json, integer) => {
    expect([parseMarked(json), parseKeepingDigits(json)]).toEqual([JSON.parse(json), JSON.parse(json)])
    const text = `{"n":${integer},"quoted":"\\"${integer}","other":${JSON.stringify(JSON.parse(json))}}`
    expect(stringifyMarked(parseMarked(text))).toBe(text)
    expect(String(parseKeepingDigits(text).n)).toBe(String(integer))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test.each([
  ['{"id":9007199254740993}', { input: { id: '9007199254740993' }, inputJson: '{"id":9007199254740993}' }],
  [
    '{"sum":0.12345678901234567891}',
    { input: { sum: 0.12345678901234568 }, inputJson: '{"sum":0.12345678901234567891}' },
  ],
  ['{"far":1e999}', { input: { far: '1e999' }, inputJson: '{"far":1e999}' }],
  ['{"price":1.50000000000000000}', { input: { price: 1.5 } }],
  ['"{\\"twice\\":true}"', { input: { twice: true } }],
  ['null', { input: {} }],
  ['{"id":07300000000000000123}', { input: {}, inputFault: expect.any(String) }],
])('the arguments %s are read as %j', (json, expected) => {
  const response = new ResponseBuilder(() => {})
  response.addCall('a', 'tool', json)
  expect(response.blocks).toEqual([{ type: 'call', id: 'a', name: 'tool', ...expected }])
})
