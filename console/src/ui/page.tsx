import type { ReactNode } from 'react'

interface PageProps {
  title: ReactNode
  description?: ReactNode
  actions?: ReactNode
  children: ReactNode
}

export const Page = ({ title, description, actions, children }: PageProps) => (
  <div className="page stack">
    <header className="row page-header">
      <div className="grow">
        <h1>{title}</h1>
        {description && <p className="muted">{description}</p>}
      </div>
      {actions}
    </header>
    {children}
  </div>
)
