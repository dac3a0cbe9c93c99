import { type ComponentProps, useEffect, useState } from 'react'
import { Icon, type IconName } from './icon.js'
import { toast } from './toast.js'

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'danger' | 'ghost'
  icon?: IconName
  /** Shows a spinner, and takes no click. */
  pending?: boolean
}

export function Button({ variant = 'plain', icon, pending, disabled, className = '', children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${variant} ${className}`} disabled={disabled || pending} {...rest}>
      {pending ? <span className="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  )
}

export function IconButton({ label, className = '', ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return <Button variant="ghost" className={`square ${className}`} aria-label={label} title={label} {...rest} />
}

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
  return <IconButton icon={copied ? 'check' : 'copy'} label={copied ? 'Copied' : label} onClick={copy} />
}
