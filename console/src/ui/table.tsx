import type { ReactNode } from 'react'

export interface Column<Row> {
  /** Unique in its table. An empty one suits a column of buttons. */
  header: string
  cell(row: Row): ReactNode
  align?: 'end'
  /** Left out in a narrow window. */
  wideOnly?: boolean
}

interface TableProps<Row> {
  label: string
  columns: Column<Row>[]
  rows: readonly Row[]
}

export function Table<Row extends { id: string }>({ label, columns, rows }: TableProps<Row>) {
  const classOf = ({ align, wideOnly }: Column<Row>) => [align, wideOnly && 'wide-only'].filter(Boolean).join(' ')
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.header} scope="col" className={classOf(column)}>
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {columns.map((column) => (
                <td key={column.header} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
