import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { inFull, inWords } from '../ui/format.js'
import { type Column, Named, Table } from '../ui/table.js'
import { cost, exactDollars, tokenKinds, tokens, type UsageRow, unpriced } from './amounts.js'
import type { Period } from './periods.js'
import { Switch } from './switch.js'
import { UsageDocument, type UsageGrouping } from './usage.generated.js'
import { useChoice } from './use-choice.js'

const groupings: UsageGrouping[] = ['AGENT', 'MODEL', 'USER', 'DAY']

const amounts: Column<UsageRow>[] = [
  { header: 'Known cost', end: true, cell: ({ usage }) => exactDollars(cost(usage)) },
  ...tokenKinds.map(
    ([header, of]): Column<UsageRow> => ({ header, end: true, cell: ({ usage }) => inFull(of(usage)) }),
  ),
]

const nameCell = ({ label, usage: { unpricedCalls } }: UsageRow) => (
  <Named name={label} note={unpricedCalls > 0 && unpriced(unpricedCalls)} />
)

const dearestFirst = (a: UsageRow, b: UsageRow) => cost(b.usage) - cost(a.usage) || tokens(b.usage) - tokens(a.usage)

export function Breakdown({ period }: { period: Period }) {
  const { workspace } = useConsole()
  const [groupBy, setGroupBy] = useChoice('by', groupings, 'AGENT')
  const query = useQuery(UsageDocument, { workspaceId: workspace.id, ...period.bounds, groupBy }, ['TIME'])
  const rows = query.data?.usage
  return (
    <section className="stack usage-breakdown">
      <div className="row wrap">
        <h2 className="grow">Breakdown</h2>
        <Switch label="Group by" values={groupings} value={groupBy} onChange={setGroupBy} />
      </div>
      <Table
        label="Breakdown"
        list={{ ...query, data: groupBy === 'DAY' ? rows?.toReversed() : rows?.toSorted(dearestFirst) }}
        columns={[{ header: inWords(groupBy), cell: nameCell }, ...amounts]}
      />
    </section>
  )
}
