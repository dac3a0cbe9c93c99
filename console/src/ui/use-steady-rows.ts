import { type MouseEvent, type PointerEvent, useEffect, useRef, useState } from 'react'

/** How long after the pointer's last move it still counts as aiming. */
const aimingMs = 1500

const buttonOf = ({ target }: MouseEvent) => (target as Element).closest(':is(.row-actions, .decision) :is(button, a)')

/**
 * Makes a click act on what it was aimed at, in a list that changes by itself. The rows keep their places while the
 * pointer is among their buttons, and a button that has since slid under a resting pointer ignores one click.
 */
export function useSteadyRows<Row extends { id: string }>(latest: Row[] | undefined) {
  const [held, setHeld] = useState<Row[]>()
  const aimed = useRef<Element | null | undefined>(undefined)
  const timer = useRef<number>(undefined)
  useEffect(() => () => clearTimeout(timer.current), [])

  const handlers = {
    onPointerMove(event: PointerEvent) {
      if (event.pointerType === 'touch') return
      aimed.current = buttonOf(event)
      const isAiming = (event.target as Element).closest('td:has(.row-actions), .decision')
      setHeld(isAiming ? (held ?? latest) : undefined)
      clearTimeout(timer.current)
      timer.current = window.setTimeout(() => setHeld(undefined), aimingMs)
    },
    onPointerLeave() {
      aimed.current = undefined
      setHeld(undefined)
    },
    onClickCapture(event: MouseEvent) {
      const [clicked, before] = [buttonOf(event), aimed.current]
      // A key press has no count of clicks.
      if (!clicked || event.detail === 0 || before === undefined || clicked === before) return
      aimed.current = clicked
      event.preventDefault()
      event.stopPropagation()
    },
  }
  const byId = new Map(held && latest?.map((row) => [row.id, row]))
  return { rows: held?.map((row) => byId.get(row.id) ?? row) ?? latest, handlers }
}
