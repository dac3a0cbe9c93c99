import './upload.css'
import { useEffect, useEffectEvent, useState } from 'react'

/** Takes files that are dropped anywhere, since a near miss would make the browser leave the page for them. */
export function DropZone({ label, onDrop }: { label: string; onDrop(dropped: DataTransfer): void }) {
  const [over, setOver] = useState(false)
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null))
    if (event.type === 'drop') onDrop(event.dataTransfer)
  })
  useEffect(() => {
    const leaving = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => onDrag(event), leaving)
    return () => leaving.abort()
  }, [])
  return over && <div className="drop-zone">{label}</div>
}
