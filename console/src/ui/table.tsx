import type { ReactNode } from 'react'
import type { Rows } from '../data/use-query.js'
import { Loaded, LoadMore } from './states.js'
import { useSteadyRows } from './use-steady-rows.js'

export interface Column<Row> {
  /** Unique in its table. */
  header: string
  cell(row: Row): ReactNode
  /** For numbers. */
  end?: boolean
  /** Left out in a narrow window. */
  wideOnly?: boolean
}

interface TableProps<Row> {
  label: string
  list: Rows<Row>
  /** The first takes the room that the others leave. */
  columns: Column<Row>[]
  /** The buttons at the end of a row. */
  actions?(row: Row): ReactNode
  /** Shown in its place if there are no rows. */
  empty?: ReactNode
}

/** A list in all its states: loading, failed, empty, and with more to show. */
export function Table<Row extends { id: string }>({ label, list, columns, actions, empty }: TableProps<Row>) {
  const steady = useSteadyRows(list.data)
  const classOf = ({ end, wideOnly }: Column<Row>) => `${end ? 'end' : ''} ${wideOnly ? 'wide-only' : ''}`
  const table = (rows: Row[]) => (
    <div className="table" {...steady.handlers}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.header} scope="col" className={classOf(column)}>
                {column.header}
              </th>
            ))}
            {actions && (
              <th scope="col">
                <span className="unseen">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {columns.map((column) => (
                <td key={column.header} className={classOf(column)} data-label={column.header}>
                  {column.cell(row)}
                </td>
              ))}
              {actions && (
                <td>
                  <div className="row-actions">{actions(row)}</div>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
  return (
    <>
      <Loaded query={{ ...list, data: steady.rows }}>{(rows) => (rows.length > 0 ? table(rows) : empty)}</Loaded>
      <LoadMore list={list} />
    </>
  )
}

interface NamedProps {
  name: ReactNode
  href?: string
  /** What must be read whole, such as why it failed. */
  note?: ReactNode
  children?: ReactNode
}

/** For a first column: what the row is called, and a line about it. */
export const Named = ({ name, href, note, children }: NamedProps) => (
  <>
    <div className="truncate row-name">{href ? <a href={href}>{name}</a> : name}</div>
    <div className="truncate muted">{children}</div>
    {note && <div className="row-note muted">{note}</div>}
  </>
)

/** For another column whose text may be long. */
export const Short = ({ text, className = '' }: { text?: string; className?: string }) => (
  <div className={`truncate short-cell ${className}`} title={text}>
    {text}
  </div>
)
