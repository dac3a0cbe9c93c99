import { diffWordsWithSpace } from 'diff'
import { useMemo } from 'react'

const [contextChars, patienceMs] = [200, 200]

const shortened = (text: string) =>
  text.length > 3 * contextChars ? `${text.slice(0, contextChars)}\n…\n${text.slice(-contextChars)}` : text

const wholly = (before: string, after: string) => [
  { value: before, removed: true, added: false },
  { value: after, removed: false, added: true },
]

/** A text with the words that went and came marked. A short one, such as a setting, is shown whole both ways. */
export function Difference({ before = '', after = '' }: { before?: string; after?: string }) {
  const parts = useMemo(() => {
    const isShort = Math.max(before.length, after.length) < 30
    return (!isShort && diffWordsWithSpace(before, after, { timeout: patienceMs })) || wholly(before, after)
  }, [before, after])
  return (
    <pre className="source difference">
      {parts.map(({ value, added, removed }, index) => {
        const Mark = added ? 'ins' : 'del'
        return added || removed ? value && <Mark key={index}>{value}</Mark> : shortened(value)
      })}
    </pre>
  )
}
