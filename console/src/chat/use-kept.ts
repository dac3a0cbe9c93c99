import { useState } from 'react'
import { useUnsaved } from '../data/unsaved.js'

/** State for typed text, which is still there after leaving or reloading. Undefined forgets it. */
export function useKept<Value>(name: string): [Value | undefined, (value: Value | undefined) => void] {
  const unsaved = useUnsaved<Value>(name)
  const [value, setValue] = useState(unsaved.get)
  return [
    value,
    (next) => {
      unsaved.set(next)
      setValue(next)
    },
  ]
}
