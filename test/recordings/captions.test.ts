import { expect, test } from 'vitest'
import { recordingsIn } from '../support/fixtures.ts'
import { useRunwire } from '../support/runwire.ts'
import { addTranscript } from './support.ts'

const { api } = useRunwire()
let agentId: string

async function read(captions) {
  agentId ??= await api.createAgent()
  const segments = await addTranscript(api, await api.createSession({ agentId }), captions)
  return segments.map(({ start, end, text }) => [start, end, text])
}

const srt = '1\n00:00:01,118 --> 00:00:02,500\n你好\nHello\n\n2\n00:01:03,000 --> 00:01:04,000\n42\n'
const vtt = `WEBVTT - A talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE a --> b\nmore\n
intro\n00:01.118 --> 00:02.500 align:start line:0\n<c.zh>你好</c>\n<00:00:02.000><i>Hello</i>\n\nNOTE\nlate\n
01:03.000 --> 01:04.000\n \n42\n\n01:05.000 --> 01:06.000\n`

test.each(
  Object.entries({
    SRT: srt,
    WebVTT: vtt,
    'a BOM and CRLF': `\uFEFF${vtt.replaceAll('\n', '\r\n')}`,
    'CR alone': srt.replaceAll('\n', '\r'),
    'no final newline': srt.trim(),
    'no blank lines': srt.replaceAll('\n\n', '\n'),
    'a blank after every line': srt.replaceAll('\n', '\r\r\n'),
    'spaces around lines': srt.replaceAll('\n', ' \t\n '),
    'no counters': srt.replace(/^\d\n/gm, ''),
    'dots and short times': srt
      .replaceAll(',', '.')
      .replace(/00:(\d\d:)/g, '$1')
      .replace('.500', '.5'),
    'tight arrows': srt.replaceAll(' --> ', '-->'),
    styles: srt.replace('Hello', '{\\an8}<font color="#fff">Hello</font>'),
  }),
)('reads %s', async (_name, captions) => {
  expect(await read(captions)).toEqual([
    [1.118, 2.5, '你好\nHello'],
    [63, 64, '42'],
  ])
})

test.each([
  ['<v.loud Ann Lee>Tom &amp; caf&eacute;&#33;</v>', 'Ann Lee: Tom & café!'],
  ['if a < b use List<T> &lt;i&gt;', 'if a < b use List<T> <i>'],
  ['size: large\nA --> B\nNOTE this', 'size: large\nA --> B\nNOTE this'],
  ['10:30 is when we meet', '10:30 is when we meet'],
])('keeps the words of %j', async (given, text) => {
  expect(await read(`WEBVTT\n\n100:00:00.000 --> 100:00:00.000\n${given}`)).toEqual([[360_000, 360_000, text]])
})

test.each([
  ['00:01:03,000 -> 00:01:04,000', 'line 7'],
  ['00:01:03,000 --> 00:01:74,000', 'line 7'],
  ['00:01:03,000 --> 00:01:02,000', 'line 7'],
  ['0O:01:03,000 --> 00:01:04,000', 'line 7'],
  ['00:01:03,000', 'line 7'],
  ['', 'line 6'],
])('refuses a cue timed %j by its line', async (timing, line) => {
  await expect(read(srt.replace(/^00:01:03.*/m, timing))).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringContaining(line),
  })
})

test.each(['', 'WEBVTT\n', 'Just some words.'])('refuses %j, which has no cue', async (captions) => {
  await expect(read(captions)).rejects.toMatchObject({ code: 'BAD_USER_INPUT' })
})

for (const { name, bytes } of recordingsIn('captions')) {
  test(`reads every cue of ${name}`, async () => {
    const texts = [...`${bytes}\n\n`.replaceAll('\r', '').matchAll(/-->.*\n([\s\S]*?)\n\n/g)].map(([, text]) =>
      text.split(/\s+/).filter(Boolean),
    )
    expect((await read(bytes.toString())).map(([, , text]) => text.split(/\s+/))).toEqual(texts)
  })
}

test('automatic captions give each line once, and a word that is really repeated stays', async () => {
  const cues = (...texts) =>
    `WEBVTT\n\n${texts.map((text, at) => `00:0${at}.000 --> 00:0${at + 1}.000\n${text}`).join('\n\n')}`
  const textsOf = async (captions) => (await read(captions)).map((cue) => cue.text ?? cue.at(-1))
  const rolling = cues(
    ' \nwe<00:00:00.400><c> begin</c>',
    'we begin\n ',
    'we begin\nwith tea',
    'with tea',
    'with tea\nand cake',
  )
  expect(await textsOf(rolling)).toEqual(['we begin', 'with tea', 'and cake'])
  expect(await textsOf(cues('No.', 'No.', 'Yes.'))).toEqual(['No.', 'No.', 'Yes.'])
})
