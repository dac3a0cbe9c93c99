import { type ComponentProps, type KeyboardEvent, useLayoutEffect, useRef } from 'react'

// Safari ends a composition before the keydown of the Enter that confirms it, and marks that only by this code.
const isComposing = ({ nativeEvent }: KeyboardEvent) => nativeEvent.isComposing || nativeEvent.keyCode === 229

/** Takes the focus, and grows with its text. Enter submits its form, and Shift-Enter starts a line. */
export function TextBox({ onEscape, ...rest }: ComponentProps<'textarea'> & { onEscape?(): void }) {
  const ref = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => {
    const box = ref.current
    box?.focus()
    box?.setSelectionRange(box.value.length, box.value.length)
  }, [])
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    if (isComposing(event)) return
    if (event.key === 'Escape') onEscape?.()
    if (event.key !== 'Enter' || event.shiftKey) return
    event.preventDefault()
    event.currentTarget.form?.requestSubmit()
  }
  return <textarea ref={ref} className="text-box" rows={2} onKeyDown={onKeyDown} {...rest} />
}
