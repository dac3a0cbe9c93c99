import { useEffect, useState } from 'react'
import { Button } from './button.js'
import { toast } from './toast.js'

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false)
  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(() => setCopied(false), 1500)
    return () => clearTimeout(timer)
  }, [copied])
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text)
      setCopied(true)
    } catch {
      toast('The browser does not allow copying here. Select the text instead.', 'danger')
    }
  }
  return <Button icon={copied ? 'check' : 'copy'} label={copied ? 'Copied' : label} onClick={copy} />
}
