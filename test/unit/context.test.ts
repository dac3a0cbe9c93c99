import fc from 'fast-check'
import { expect, test } from 'vitest'
import { narrow } from '../../src/catalog/narrow.ts'
import { buildContext, uncompacted } from '../../src/context/build-context.ts'
import { repair } from '../../src/context/repair.ts'
import { assignmentOf, contextOptions, Messages } from './support/messages.ts'

const seed = 14
const thought = { type: 'thinking', text: 'Hm.', sealed: { signature: 'signed' } }

const build = (messages, settings, options) =>
  buildContext(assignmentOf(messages.all, settings), uncompacted, contextOptions(options))
const repaired = (messages, preamble = 'same') =>
  repair(build(messages).exchanges, { preamble, summary: '', unseal: false })
const partsOf = ({ turns }) => turns.flatMap(({ parts }) => parts)
const treatments = ({ sections }) => Object.fromEntries(sections.map(({ kind, treatment }) => [kind, treatment]))

const text = fc.constantFrom('', ' \n', 'Words')
const entry = fc.oneof(
  text.map((said) => (messages) => messages.user(said)),
  text.map((said) => (messages) => messages.assistant(said)),
  fc.constant((messages) => messages.assistant([thought])),
  fc.constant((messages) => messages.call('not a legal name!')),
  text.map((output) => (messages) => messages.result(messages.call('look', {}, [thought]), { text: output })),
)

function historyOf(entries) {
  const messages = new Messages()
  for (const add of entries) add(messages)
  messages.user('And now?')
  return messages
}

test('any history is repaired to alternating turns with no blank part, in which each call is answered at once', () => {
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      const { turns } = repaired(historyOf(entries))
      expect(turns.map(({ role }) => role)).toEqual(turns.map((_, index) => (index % 2 ? 'assistant' : 'user')))
      expect(turns.length % 2).toBe(1)
      turns.forEach(({ parts }, index) => {
        const called = parts.filter(({ type }) => type === 'call')
        const answers = turns[index + 1]?.parts.slice(0, called.length) ?? []
        expect(answers.map(({ callId }) => callId)).toEqual(called.map(({ id }) => id))
        for (const { name } of called) expect(name).toMatch(/^[\w-]+$/)
        for (const part of parts) if ('text' in part) expect(part.text.trim()).not.toBe('')
      })
    }),
    { seed },
  )
})

test('a longer history only extends the request, so that a cached prefix holds', () => {
  fc.assert(
    fc.property(fc.array(entry), fc.array(entry), (first, more) => {
      const messages = historyOf(first)
      const before = partsOf(repaired(messages))
      for (const add of more) add(messages)
      expect(partsOf(repaired(messages)).slice(0, before.length)).toEqual(before)
    }),
    { seed },
  )
})

test('sealed thinking is replayed only behind the very request that it answered', () => {
  const messages = new Messages()
  const question = messages.user('Hello')
  messages.assistant([thought, { type: 'text', text: 'Hi' }], { prefix: repaired(messages).prefix })
  messages.user('More')
  const isSealed = (request) => partsOf(request).some(({ type }) => type === 'sealed')
  expect([isSealed(repaired(messages)), isSealed(repaired(messages, 'other tools'))]).toEqual([true, false])
  question.body.parts[0].text = 'Changed'
  expect(isSealed(repaired(messages))).toBe(false)
})

test("what came with a message stands before the user's words, each in a section of its own", () => {
  const messages = new Messages()
  const passages = [{ key: 'k', title: 'T', heading: null, text: 'Found' }]
  messages.user(
    'Hello',
    { origin: 'application', type: 'pageContext', text: 'The cart' },
    { origin: 'retrieval', type: 'passages', passages },
  )
  expect(partsOf(repaired(messages)).map((part) => part.text.split('\n')[0])).toEqual([
    '<knowledge>',
    '<page_context>',
    'Hello',
  ])
  expect(Object.keys(treatments(build(messages)))).toEqual([
    'INSTRUCTIONS',
    'TOOLS',
    'HISTORY',
    'KNOWLEDGE',
    'PAGE_CONTEXT',
  ])
})

test('the profile gives way before the instructions, and the rules never do', () => {
  const long = 'word '.repeat(1500)
  const settings = (immutableRules) => ({
    agent: { instructions: long },
    session: { projectProfile: long, immutableRules },
  })
  const messages = historyOf([])
  expect(treatments(build(messages, settings(['Be kind.']), { budget: 5000 }))).toMatchObject({
    RULES: 'KEPT',
    INSTRUCTIONS: 'KEPT',
    PROJECT_PROFILE: 'TRUNCATED',
  })
  expect(() => build(messages, settings([long]), { budget: 1000 })).toThrow("The session's rules alone")
})

test('historyMessages cuts at a message of the user, and keeps the whole of the last turn', () => {
  const messages = historyOf([(list) => list.user('Old'), (list) => list.assistant('Answer')])
  messages.result(messages.call('look'), { text: 'Seen' })
  const { exchanges } = build(messages, { agent: { runtimeConfig: { historyMessages: 2 } } })
  expect(exchanges.map(({ message }) => message.sequence)).toEqual([3, 4])
})

test("a task's settings are never wider than its own version's or the published one's", () => {
  const version = (n, writePolicy, runtimeConfig) => ({
    instructions: `v${n}`,
    tools: [`t${n}`],
    knowledgePrefixes: [`p${n}`],
    writePolicy,
    runtimeConfig,
    maxIterations: n,
    maxCostUsd: n === 1 ? null : n,
    timeoutSeconds: 10 - n,
    inputTimeoutSeconds: n,
  })
  const own = version(1, 'ALLOW', { permissionMode: 'acceptEdits', allowedTools: ['Read', 'Bash'] })
  expect(narrow(own, version(2, 'ASK', { permissionMode: 'plan', allowedTools: ['Read', 'Edit'] }))).toEqual({
    instructions: 'v1',
    knowledgePrefixes: [['p1'], ['p2']],
    grants: [['t1'], ['t2']],
    gates: [{ writePolicy: 'ALLOW' }, { writePolicy: 'ASK' }],
    runtimeConfig: { permissionMode: 'plan', allowedTools: ['Read'] },
    maxIterations: 1,
    maxCostUsd: 2,
    timeoutSeconds: 8,
    inputTimeoutSeconds: 1,
  })
})
