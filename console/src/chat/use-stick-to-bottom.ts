import { useLayoutEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'

const slackPx = 24

/** Keeps a scrolling element at its end as its one child grows, unless the reader has moved up or unfolded something. */
export function useStickToBottom() {
  const ref = useRef<HTMLDivElement>(null)
  const stuck = useRef(true)
  const [away, setAway] = useState(false)

  useLayoutEffect(() => {
    const box = ref.current as HTMLDivElement
    let lastTop = 0
    const look = () => {
      if (box.scrollHeight - box.scrollTop - box.clientHeight < slackPx) stuck.current = true
      else if (box.scrollTop < lastTop) stuck.current = false
      lastTop = box.scrollTop
      setAway(!stuck.current)
    }
    const sizes = new ResizeObserver(() => {
      look()
      if (stuck.current) box.scrollTop = box.scrollHeight
      lastTop = box.scrollTop
    })
    sizes.observe(box)
    sizes.observe(box.firstElementChild as Element)
    box.onscroll = look
    box.onclick = ({ target }) => {
      if ((target as Element).closest('details:not([open]) > summary')) stuck.current = false
    }
    return () => sizes.disconnect()
  }, [])

  return {
    ref,
    away,
    toBottom() {
      stuck.current = true
      ref.current?.scrollTo({ top: ref.current.scrollHeight })
    },
    /** Holds what is in view still while `prepend` adds above it. */
    async keepingPlace(prepend: () => Promise<void>) {
      const box = ref.current as HTMLDivElement
      const first = box.querySelector('article')
      const top = first?.getBoundingClientRect().top ?? 0
      stuck.current = false
      await prepend()
      flushSync(() => setAway(true))
      box.scrollTop += (first?.getBoundingClientRect().top ?? 0) - top
    },
  }
}
