import { decodeHTMLStrict } from 'entities/decode'
import { cleanText } from '../lib/text.js'

const voice = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/gi
/** Only the tags that captions use, since SRT has no way to escape the `<` of `a < b` or `List<T>`. */
const markup =
  /<\/?(?:[biuscv]|lang|ruby|font|span|em|strong)(?:[\s.][^<>]*)?>|<\d+:[\d:.,]+>|\{\\[^{}]*\}|\{\/?[biu]\}/gi

/** What a viewer would read, with the speaker's name before their words. */
export function plainCueText(lines: readonly string[]): string {
  const stripped = lines
    .join('\n')
    .replace(voice, (_tag, name: string) => `${name.trim()}: `)
    .replace(/<br ?\/?>/gi, '\n')
    .replace(/<rt>([^<]*)(?:<\/rt>)?/gi, '($1)')
    .replace(markup, '')
  return cleanText(decodeHTMLStrict(stripped))
    .split('\n')
    .flatMap((line) => line.replace(/[ \t\u00a0]+/g, ' ').trim() || [])
    .join('\n')
}
