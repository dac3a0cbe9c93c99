import type { ReactNode } from 'react'
import { Icon } from './icon.js'

interface PageProps {
  title: string
  description?: ReactNode
  /** For a page about one thing: the title of its list, to lead back to. */
  list?: string
  actions?: ReactNode
  children: ReactNode
}

export const Page = ({ title, description, list, actions, children }: PageProps) => (
  <div className="page stack">
    {list && (
      <a className="row back-link" href={`#/${list.toLowerCase()}`}>
        <Icon name="back" />
        {list}
      </a>
    )}
    <header className="row wrap page-header">
      <div className="grow">
        <h1>{title}</h1>
        {description && <p className="muted">{description}</p>}
      </div>
      {actions && <div className="row wrap">{actions}</div>}
    </header>
    {children}
  </div>
)

/** Heads a further list of a page. */
export const SectionHeader = ({
  title,
  description,
  actions,
}: Pick<PageProps, 'title' | 'description' | 'actions'>) => (
  <div className="row section-header">
    <div className="grow">
      <h2>{title}</h2>
      <p className="muted">{description}</p>
    </div>
    {actions}
  </div>
)
