import { useState } from 'react'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { compact, dollars, inWords } from '../ui/format.js'
import { type Column, Named, Table } from '../ui/table.js'
import { cost, tokenKinds, tokens, type UsageRow } from './amounts.js'
import type { Period } from './periods.js'
import { Switch } from './switch.js'
import { UsageDocument, type UsageGrouping } from './usage.generated.js'

const amounts: Column<UsageRow>[] = [
  ...tokenKinds.map(
    ([header, of]): Column<UsageRow> => ({
      header,
      end: true,
      wideOnly: true,
      cell: ({ usage }) => compact(of(usage)),
    }),
  ),
  { header: 'Tokens', end: true, cell: ({ usage }) => compact(tokens(usage)) },
  { header: 'Cost', end: true, cell: ({ usage }) => dollars(usage.costUsd) },
]

const dearestFirst = (a: UsageRow, b: UsageRow) => cost(b.usage) - cost(a.usage) || tokens(b.usage) - tokens(a.usage)

export function Breakdown({ period }: { period: Period }) {
  const { workspace } = useConsole()
  const [groupBy, setGroupBy] = useState<UsageGrouping>('AGENT')
  const query = useQuery(UsageDocument, { workspaceId: workspace.id, ...period.bounds, groupBy })
  return (
    <section className="stack usage-breakdown">
      <div className="row">
        <h2 className="grow">Breakdown</h2>
        <Switch label="Group by" values={['AGENT', 'MODEL', 'USER']} value={groupBy} onChange={setGroupBy} />
      </div>
      <Table
        label="Breakdown"
        list={{ ...query, data: query.data?.usage.toSorted(dearestFirst) }}
        columns={[{ header: inWords(groupBy), cell: ({ label }) => <Named name={label} /> }, ...amounts]}
      />
    </section>
  )
}
