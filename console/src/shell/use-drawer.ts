import { useEffect, useRef, useState } from 'react'
import { useRoute } from './route.js'

/** A panel that a button opens over the page. Escape, a link, a click elsewhere and a new address all close it. */
export function useDrawer<Panel extends HTMLElement>() {
  const route = useRoute()
  const button = useRef<HTMLButtonElement>(null)
  const panel = useRef<Panel>(null)
  const [openAt, setOpenAt] = useState<object>()
  const open = openAt === route
  useEffect(() => {
    if (!open) return
    panel.current?.querySelector('a')?.focus()
    const onKeyDown = ({ key }: KeyboardEvent) => {
      if (key !== 'Escape') return
      setOpenAt(undefined)
      button.current?.focus()
    }
    const onClick = (event: MouseEvent) => {
      const isWithin = event.composedPath().some((node) => node === panel.current || node === button.current)
      if (!isWithin || (event.target as Element).closest('a')) setOpenAt(undefined)
    }
    const closing = new AbortController()
    addEventListener('keydown', onKeyDown, closing)
    addEventListener('click', onClick, closing)
    return () => closing.abort()
  }, [open])
  const toggle = () => setOpenAt(open ? undefined : route)
  return { open, panel, button: { ref: button, 'aria-expanded': open, onClick: toggle } }
}
