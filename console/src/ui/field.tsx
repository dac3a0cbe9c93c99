import { cloneElement, type ReactElement, type ReactNode, useId } from 'react'

interface FieldProps {
  label: string
  hint?: ReactNode
  /** One input, select or textarea. */
  children: ReactElement<{ id?: string; 'aria-describedby'?: string }>
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hint ? `${id}hint` : undefined })}
      {hint && (
        <p id={`${id}hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  )
}
