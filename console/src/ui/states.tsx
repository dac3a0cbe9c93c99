import type { ReactNode } from 'react'
import type { Loadable, Rows } from '../data/use-query.js'
import type { Tone } from './badge.js'
import { Button } from './button.js'
import { explain } from './explain.js'
import { Icon, type IconName } from './icon.js'

interface EmptyProps {
  icon?: IconName
  title: string
  action?: ReactNode
  children?: ReactNode
}

export const Empty = ({ icon, title, action, children }: EmptyProps) => (
  <div className="empty">
    {icon && <Icon name={icon} />}
    <h2>{title}</h2>
    {children && <p className="muted">{children}</p>}
    {action}
  </div>
)

export const Missing = ({ what, action, children }: Pick<EmptyProps, 'action' | 'children'> & { what: string }) => (
  <Empty icon="search" title={`No such ${what}`} action={action}>
    {children ?? 'It was deleted, or it is not yours to see.'}
  </Empty>
)

export const Loading = () => (
  <div className="empty loading" role="status" aria-label="Loading">
    <span className="spinner" />
  </div>
)

export const Notice = ({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) => (
  <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
    {children}
  </div>
)

export const Failure = ({ error, retry }: { error: Error; retry?(): void }) => (
  <Notice tone="danger">
    <Icon name="alert" />
    <span className="grow">{explain(error)}</span>
    {retry && <Button onClick={retry}>Try again</Button>}
  </Notice>
)

/** A spinner, an error, or the data. Data that could not be refreshed stays, under its error. */
export function Loaded<Data>({ query, children }: { query: Loadable<Data>; children(data: Data): ReactNode }) {
  const { data, error, reload } = query
  return (
    <>
      {error && <Failure error={error} retry={reload} />}
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  )
}

export const LoadMore = ({ list: { more } }: { list: Rows<unknown> }) =>
  more && (
    <Button variant="ghost" className="load-more" pending={more.pending} onClick={more.load}>
      Show more
    </Button>
  )
