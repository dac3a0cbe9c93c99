import './usage.css'
import { useState } from 'react'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Facts } from '../ui/details.js'
import { compact, dollars, inWords } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { Empty, Loaded } from '../ui/states.js'
import { cost, tokenKinds, tokens, type UsageRow } from './amounts.js'
import { BarChart } from './bar-chart.js'
import { Breakdown } from './breakdown.js'
import { Budget } from './budget.js'
import { type Period, periods } from './periods.js'
import { Switch } from './switch.js'
import { UsageDocument } from './usage.generated.js'

export function UsagePage() {
  const { workspace } = useConsole()
  const [name, setName] = useState<keyof typeof periods>('Last 30 days')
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
              <Daily rows={rows} period={period} />
              <Budget />
              <Breakdown period={period} />
            </>
          ) : (
            <>
              <Empty icon="usage" title="No usage in this period" action={<a href="#/chat">Start a chat</a>}>
                Tokens and cost appear here once a provider reports them. The demo model uses none.
              </Empty>
              <Budget />
            </>
          )
        }
      </Loaded>
    </Page>
  )
}

function Totals({ rows }: { rows: UsageRow[] }) {
  const sum = (of: typeof cost) => rows.reduce((total, { usage }) => total + of(usage), 0)
  const isUnpriced = rows.some(({ usage }) => usage.costUsd === null)
  const totals = {
    [isUnpriced ? 'Cost, where prices are known' : 'Cost']: dollars(sum(cost)),
    ...Object.fromEntries(tokenKinds.map(([kind, of]) => [`${kind} tokens`, compact(sum(of))])),
  }
  return <Facts className="usage-totals" of={totals} />
}

function Daily({ rows, period }: { rows: UsageRow[]; period: Period }) {
  const [chosen, choose] = useState<'COST' | 'TOKENS'>()
  // Free and unpriced models would leave a chart of cost blank.
  const measure = chosen ?? (rows.some(({ usage }) => cost(usage) > 0) ? 'COST' : 'TOKENS')
  const values = new Map(rows.map(({ id, usage }) => [id, (measure === 'COST' ? cost : tokens)(usage)]))
  const title = `${inWords(measure)} by day`
  return (
    <section className="card">
      <div className="row">
        <h2 className="grow">{title}</h2>
        <Switch label="Measure" values={['COST', 'TOKENS']} value={measure} onChange={choose} />
      </div>
      <BarChart
        label={title}
        bars={period.days.map((day) => ({ day, value: values.get(day) ?? 0 }))}
        format={measure === 'COST' ? dollars : compact}
      />
    </section>
  )
}
