import { unique } from '../lib/collections.js'
import { stemOf } from './terms.js'

/** What the English stemmer takes off or changes. */
const endings =
  `able ably al alism ality alize ally ance ancy ant ate ation ational ative ator bility e ed ely ement ence
  ency ent ently er es ful fulness ible ibly ic ical ically icate icity ied ies ing ion ism ity ive iveness ivity ization
  ize izer logy ment ness ous ously ousness tional y`.split(/\s+/)

/** The stems of English words that begin so, and that do not begin so themselves: `deploym` gives `deploy`. */
export function shorterStems(start: string): string[] {
  const words = endings.flatMap((ending) =>
    [...ending].flatMap((_letter, typed) =>
      start.endsWith(ending.slice(0, typed + 1)) ? start + ending.slice(typed + 1) : [],
    ),
  )
  // As `runn` begins `running`.
  if (/(.)\1$/.test(start)) words.push(`${start}ing`)
  return unique(words.map(stemOf)).filter((stem) => stem.length > 1 && !stem.startsWith(start))
}
