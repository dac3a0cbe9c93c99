import type { ComponentProps, ReactNode } from 'react'
import { Icon, type IconName } from './icon.js'

interface Look {
  /** Default: `plain`, and `ghost` for an icon alone. */
  variant?: 'plain' | 'primary' | 'danger' | 'ghost'
  icon?: IconName
  /** Its name, where its words do not give it. */
  label?: string
  className?: string
  children?: ReactNode
}

const attributesOf = ({ variant, label, className = '', children }: Look) => ({
  className: `button ${variant ?? (children ? 'plain' : 'ghost')} ${children ? '' : 'square'} ${className}`,
  'aria-label': label,
  title: label,
})

export interface ButtonProps extends Look, ComponentProps<'button'> {
  /** Shows a spinner, and takes no click. */
  pending?: boolean
}

/** The second click of a double click does nothing, since the first may have put another button in this one's place. */
export const Button = ({ variant, icon, label, pending, disabled, onClick, ...rest }: ButtonProps) => (
  <button
    type="button"
    {...rest}
    {...attributesOf({ variant, label, ...rest })}
    disabled={disabled || pending}
    onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))}
  >
    {pending ? <span className="spinner" /> : icon && <Icon name={icon} />}
    {rest.children}
  </button>
)

export const LinkButton = ({ href, ...look }: Look & { href: string }) => (
  <a href={href} {...attributesOf(look)}>
    {look.icon && <Icon name={look.icon} />}
    {look.children}
  </a>
)
