import './usage.css'
import { useState } from 'react'
import { compact, dollars } from '../parts/format.js'
import { useConsole } from '../shell/context.js'
import { inWords } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { Page } from '../ui/page.js'
import { Empty, Loaded } from '../ui/states.js'
import { type Column, Table } from '../ui/table.js'
import { useQuery } from '../ui/use-query.js'
import { BarChart } from './bar-chart.js'
import { Budget } from './budget.js'
import { type Period, periods } from './periods.js'
import { type AmountsFragment, UsageDocument, type UsageGrouping, type UsageQuery } from './usage.generated.js'

type Row = UsageQuery['usage'][number]

const cost = (usage: AmountsFragment) => usage.costUsd ?? 0
const cached = (usage: AmountsFragment) => usage.cacheReadTokens + usage.cacheWriteTokens
const tokens = (usage: AmountsFragment) => usage.inputTokens + usage.outputTokens + cached(usage)
const tokenKinds: [string, (usage: AmountsFragment) => number][] = [
  ['Input', (usage) => usage.inputTokens],
  ['Output', (usage) => usage.outputTokens],
  ['Cache', cached],
]

function Switch<Value extends string>(props: {
  label: string
  values: Value[]
  value: Value
  onChange(value: Value): void
}) {
  return (
    <fieldset className="segmented" aria-label={props.label}>
      {props.values.map((value) => (
        <Button key={value} variant="ghost" aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {inWords(value)}
        </Button>
      ))}
    </fieldset>
  )
}

export function UsagePage() {
  const { workspace } = useConsole()
  const [name, setName] = useState<keyof typeof periods>('Last 30 days')
  const [groupBy, setGroupBy] = useState<UsageGrouping>('AGENT')
  const [measure, setMeasure] = useState<Measure>()
  const period = periods[name]()
  const days = useQuery(UsageDocument, { workspaceId: workspace.id, ...period.bounds, groupBy: 'DAY' })
  return (
    <Page
      title="Usage"
      description="What this workspace's model calls have used and cost."
      actions={
        <select aria-label="Period" value={name} onChange={({ target }) => setName(target.value as typeof name)}>
          {Object.keys(periods).map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      }
    >
      <Loaded query={days}>
        {({ usage: rows }) =>
          rows.length > 0 ? (
            <>
              <Totals rows={rows} />
              <Daily rows={rows} period={period} chosen={measure} onChoose={setMeasure} />
              <Budget />
              <div className="row">
                <h2 className="grow">Breakdown</h2>
                <Switch<UsageGrouping>
                  label="Group by"
                  values={['AGENT', 'MODEL', 'USER']}
                  value={groupBy}
                  onChange={setGroupBy}
                />
              </div>
              <Breakdown period={period} groupBy={groupBy} />
            </>
          ) : (
            <>
              <Empty icon="usage" title="No model calls in this period" action={<a href="#/chat">Start a chat</a>}>
                Tokens and cost appear here once an agent has answered.
              </Empty>
              <Budget />
            </>
          )
        }
      </Loaded>
    </Page>
  )
}

function Totals({ rows }: { rows: Row[] }) {
  const sum = (of: typeof cost) => rows.reduce((total, { usage }) => total + of(usage), 0)
  const isUnpriced = rows.some(({ usage }) => usage.costUsd === null)
  const totals = [
    [isUnpriced ? 'Cost, where prices are known' : 'Cost', dollars(sum(cost))],
    ...tokenKinds.map(([kind, of]) => [`${kind} tokens`, compact(sum(of))]),
  ]
  return (
    <dl className="usage-totals">
      {totals.map(([name, value]) => (
        <div key={name} className="card">
          <dt className="muted small">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

type Measure = 'COST' | 'TOKENS'

function Daily({
  rows,
  period,
  chosen,
  onChoose,
}: {
  rows: Row[]
  period: Period
  chosen?: Measure
  onChoose(measure: Measure): void
}) {
  // Free and unpriced models would leave a chart of cost blank.
  const measure = chosen ?? (rows.some(({ usage }) => cost(usage) > 0) ? 'COST' : 'TOKENS')
  const values = new Map(rows.map(({ id, usage }) => [id, (measure === 'COST' ? cost : tokens)(usage)]))
  const title = `${inWords(measure)} by day`
  return (
    <section className="card">
      <div className="row">
        <h2 className="grow">{title}</h2>
        <Switch label="Measure" values={['COST', 'TOKENS']} value={measure} onChange={onChoose} />
      </div>
      <BarChart
        label={title}
        bars={period.days.map((day) => ({ day, value: values.get(day) ?? 0 }))}
        format={measure === 'COST' ? dollars : compact}
      />
    </section>
  )
}

function Breakdown({ period, groupBy }: { period: Period; groupBy: UsageGrouping }) {
  const { workspace } = useConsole()
  const query = useQuery(UsageDocument, { workspaceId: workspace.id, ...period.bounds, groupBy })
  const columns: Column<Row>[] = [
    {
      header: inWords(groupBy),
      cell: ({ label }) => (
        <div className="main-cell">
          <span>{label}</span>
        </div>
      ),
    },
    ...tokenKinds.map(
      ([header, of]): Column<Row> => ({
        header,
        align: 'end',
        wideOnly: true,
        cell: ({ usage }) => compact(of(usage)),
      }),
    ),
    { header: 'Tokens', align: 'end', cell: ({ usage }) => compact(tokens(usage)) },
    { header: 'Cost', align: 'end', cell: ({ usage }) => dollars(usage.costUsd) },
  ]
  const dearestFirst = (a: Row, b: Row) => cost(b.usage) - cost(a.usage) || tokens(b.usage) - tokens(a.usage)
  return (
    <div className="usage-breakdown">
      <Loaded query={query}>
        {({ usage }) => <Table label="Breakdown" columns={columns} rows={usage.toSorted(dearestFirst)} />}
      </Loaded>
    </div>
  )
}
