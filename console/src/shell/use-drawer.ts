import { useEffect, useRef, useState } from 'react'
import { useRoute } from './route.js'

/** What a button opens over the page. Escape closes it, and so does any link or move to another address. */
export function useDrawer() {
  const route = useRoute()
  const ref = useRef<HTMLButtonElement>(null)
  const [openAt, setOpenAt] = useState<object>()
  const open = openAt === route
  useEffect(() => {
    if (!open) return
    const closing = new AbortController()
    const onKeyDown = ({ key }: KeyboardEvent) => {
      if (key !== 'Escape') return
      setOpenAt(undefined)
      ref.current?.focus()
    }
    addEventListener('keydown', onKeyDown, closing)
    addEventListener('click', ({ target }) => (target as Element).closest('a') && setOpenAt(undefined), closing)
    return () => closing.abort()
  }, [open])
  return { open, button: { ref, 'aria-expanded': open, onClick: () => setOpenAt(open ? undefined : route) } }
}
