import { CopyButton } from '../ui/copy-button.js'

export const CodeBlock = ({ label, text }: { label: string; text: string }) => (
  <div className="code-block">
    <div className="row muted small">
      <span className="grow truncate">{label}</span>
      <CopyButton text={text} label={`Copy ${label.toLowerCase()}`} />
    </div>
    <pre>{text}</pre>
  </div>
)
