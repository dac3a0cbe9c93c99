import { badInput } from '../lib/errors.js'
import { firstChars, isBlank, plainLines } from '../lib/text.js'
import { plainCueText } from './cue-text.js'
import type { Segment } from './tables.js'

export type Cue = Pick<Segment, 'start' | 'end' | 'text'>

interface Line {
  text: string
  number: number
  /** It is the first, or follows a blank one. */
  opens: boolean
}

interface RawCue {
  timing: Line
  hasId: boolean
  lines: string[]
}

const time = String.raw`(?:(\d{1,4}):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,9}))?`
const timing = new RegExp(String.raw`^${time}\s*-->\s*${time}(?:\s|$)`)
/** Also what is only meant as a timing, so that a damaged one is refused and not taken for speech. */
const timingLike = /^-?\d+:\d[\d:.,]*\s*(?:[-–—]+ ?>|→)|-->\s*\d+:\d\d:\d|^\d+:\d\d:\d\d[.,]\d{3}(?:[\s,–-]+\d+:\d\d|$)/
const aside = /^(?:NOTE(?:\s|$)|STYLE$|REGION$)/
const counter = /^\d+$/

const faultAt = ({ number, text }: Line, problem: string) =>
  badInput('captions', `line ${number} (${JSON.stringify(firstChars(text, 60))}) ${problem}`)

function* filledLines(captions: string): Generator<Line> {
  let [number, opens] = [0, true]
  for (const line of plainLines(captions).split('\n')) {
    const text = line.trim()
    number++
    if (text) yield { text, number, opens }
    opens = !text
  }
}

/** Whether the line before a timing names its cue, or is the last of the cue before. */
function isId(line: Line, next: Line, previous: RawCue | undefined, isVtt: boolean): boolean {
  if (!counter.test(line.text)) return isVtt && line.opens && !next.opens
  return (line.opens && !next.opens) || ((line.opens || !next.opens) && (previous?.hasId ?? true))
}

/** Timings divide the cues, since files lose and gain blank lines. */
function splitCues(lines: readonly Line[]): RawCue[] {
  const isVtt = lines[0]?.text.startsWith('WEBVTT') ?? false
  const cues: RawCue[] = []
  let [inAside, hasId] = [false, false]
  lines.forEach((line, index) => {
    const [next, cue] = [lines[index + 1], cues.at(-1)]
    if (line.opens) inAside = line.text.startsWith('WEBVTT') || ((isVtt || !cue) && aside.test(line.text))
    if ((inAside ? timing : timingLike).test(line.text)) {
      cues.push({ timing: line, hasId, lines: [] })
      inAside = false
      hasId = false
    } else if (next && timingLike.test(next.text) && isId(line, next, cue, isVtt)) {
      hasId = counter.test(line.text)
    } else if (!inAside) {
      const startsCue = line.opens && (line.text.includes('-->') || (counter.test(line.text) && cue?.lines.length))
      if (!cue || startsCue)
        throw faultAt(line, 'is in no cue: one starts with times such as 00:00:01,000 --> 00:00:02,500')
      cue.lines.push(line.text)
    }
  })
  return cues
}

const secondsOf = ([hours = '0', minutes, seconds, fraction = '0']: (string | undefined)[]) =>
  Number(`${Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)}.${fraction}`)

/** In automatic captions each cue starts with the last line of the one before. Speech may repeat itself, but not so often. */
function withoutRolling(cues: RawCue[]): RawCue[] {
  const texts = cues.map(({ lines }) => lines.map((line) => plainCueText([line])).filter(Boolean))
  const repeats = texts.map((own, index) => {
    const before = texts[index - 1] ?? []
    return (
      [3, 2, 1].find(
        (count) => own.length >= count && before.slice(-count).join('\n') === own.slice(0, count).join('\n'),
      ) ?? 0
    )
  })
  const carriedOn = repeats.filter((count, index) => count > 0 && count < (texts[index]?.length ?? 0)).length
  if (carriedOn === 0 || carriedOn < (cues.length - 1) / 4) return cues
  return cues.map((cue, index) => ({
    ...cue,
    lines: cue.lines.filter((line) => plainCueText([line])).slice(repeats[index]),
  }))
}

/** Reads WebVTT or SRT. A cue with no words is left out, and one that cannot be read is refused by its line. */
export function readCaptions(captions: string, longestText: number): Cue[] {
  const cues = splitCues([...filledLines(captions)])
  if (cues.length === 0) throw badInput('captions', 'holds no cue of WebVTT or SRT')
  return withoutRolling(cues).flatMap(({ timing: line, lines }) => {
    const parts = timing.exec(line.text)
    if (!parts) throw faultAt(line, 'must be times such as 00:00:01,000 --> 00:00:02,500')
    const [start, end] = [secondsOf(parts.slice(1, 5)), secondsOf(parts.slice(5))]
    if (end < start) throw faultAt(line, 'ends before it starts')
    const text = plainCueText(lines)
    if (text.length > longestText) throw faultAt(line, `starts a cue of over ${longestText} characters`)
    return isBlank(text) ? [] : { start, end, text }
  })
}
