import { useRef } from 'react'
import { Button, type ButtonProps } from '../ui/button.js'

interface Props extends ButtonProps {
  /** Picks all the files of a folder. */
  folder?: boolean
  /** Picks one file alone. */
  single?: boolean
  accept?: string
  onPick(files: File[]): void
}

export function FileButton({ folder, single, accept, onPick, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <Button icon="upload" onClick={() => input.current?.click()} {...button} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={!single}
        accept={accept}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) onPick([...target.files])
          target.value = ''
        }}
      />
    </>
  )
}
