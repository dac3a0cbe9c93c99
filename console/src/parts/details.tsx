import type { ComponentProps, ReactNode } from 'react'
import { Icon } from '../ui/icon.js'
import { Page } from '../ui/page.js'

/** A page about one thing, with the way back to its list. */
export const DetailPage = ({ list, ...page }: ComponentProps<typeof Page> & { list: string }) => (
  <div className="detail-page">
    <div className="page">
      <a className="row back-link" href={`#/${list.toLowerCase()}`}>
        <Icon name="back" />
        {list}
      </a>
    </div>
    <Page {...page} />
  </div>
)

/** Names and their values. One without a value is left out. */
export const Facts = ({ of }: { of: Record<string, ReactNode> }) => (
  <dl className="facts">
    {Object.entries(of).map(
      ([name, value]) =>
        value && (
          <div key={name}>
            <dt className="muted small">{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
)

/** Text exactly as it is stored. */
export const Source = ({ text }: { text: string }) => <pre className="source">{text}</pre>
