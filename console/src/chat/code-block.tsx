import type { ReactNode } from 'react'
import { CopyButton } from '../ui/copy-button.js'
import { scrollable } from '../ui/scrollable.js'

/** `children` show the text in another form. What is copied is still the text. */
export const CodeBlock = ({ label, text, children }: { label: string; text: string; children?: ReactNode }) => (
  <div className="code-block">
    <div className="row muted small">
      <span className="grow truncate">{label}</span>
      <CopyButton text={text} label={`Copy ${label.toLowerCase()}`} />
    </div>
    {children ?? <pre {...scrollable}>{text}</pre>}
  </div>
)
