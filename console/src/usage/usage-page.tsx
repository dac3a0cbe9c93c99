import './usage.css'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Facts } from '../ui/details.js'
import { compact, dollars, inFull, inWords } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { Empty, Loaded, Notice } from '../ui/states.js'
import { cost, exactDollars, sumOf, tokenKinds, tokens, type UsageRow, unpriced } from './amounts.js'
import { BarChart } from './bar-chart.js'
import { Breakdown } from './breakdown.js'
import { Budget } from './budget.js'
import { type Period, periods } from './periods.js'
import { Switch } from './switch.js'
import { UsageDocument } from './usage.generated.js'
import { useChoice } from './use-choice.js'

const periodNames = Object.keys(periods) as (keyof typeof periods)[]
const measures = ['COST', 'TOKENS'] as const

export function UsagePage() {
  const { workspace } = useConsole()
  const [name, setName] = useChoice('period', periodNames, 'Last 30 days')
  const period = periods[name]()
  // Sums are costly and a busy workspace's changes many, so usage follows the clock.
  const days = useQuery(UsageDocument, { workspaceId: workspace.id, ...period.bounds, groupBy: 'DAY' }, ['TIME'])
  return (
    <Page
      title="Usage"
      description="What this workspace's model calls have used and cost."
      actions={
        <select aria-label="Period" value={name} onChange={({ target }) => setName(target.value)}>
          {periodNames.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      }
    >
      <Budget />
      <Loaded query={days}>
        {({ usage: rows }) =>
          rows.length > 0 ? (
            <>
              <Totals rows={rows} />
              <Daily rows={rows} period={period} />
              <Breakdown period={period} />
            </>
          ) : (
            <Empty icon="usage" title="No usage in this period" action={<a href="#/chat">Start a chat</a>}>
              Tokens and cost appear here once a provider reports them. The demo model uses none.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  )
}

function Totals({ rows }: { rows: UsageRow[] }) {
  const unpricedCalls = sumOf(rows, (usage) => usage.unpricedCalls)
  const totals = {
    [unpricedCalls > 0 ? 'Known cost' : 'Cost']: exactDollars(sumOf(rows, cost)),
    ...Object.fromEntries(tokenKinds.map(([kind, of]) => [`${kind} tokens`, inFull(sumOf(rows, of))])),
  }
  return (
    <>
      <Facts className="usage-totals" of={totals} />
      {unpricedCalls > 0 && (
        <Notice tone="warning">
          <span>
            The cost leaves out {unpriced(unpricedCalls)}. The operator can give a model its price in{' '}
            <code>RUNWIRE_MODEL_PRICES</code>.
          </span>
        </Notice>
      )}
    </>
  )
}

function Daily({ rows, period }: { rows: UsageRow[]; period: Period }) {
  // Free and unpriced models would leave a chart of cost blank.
  const [measure, choose] = useChoice('measure', measures, sumOf(rows, cost) > 0 ? 'COST' : 'TOKENS')
  const values = new Map(rows.map(({ id, usage }) => [id, (measure === 'COST' ? cost : tokens)(usage)]))
  const title = `${inWords(measure)} by day`
  return (
    <section className="card">
      <div className="row">
        <h2 className="grow">{title}</h2>
        <Switch label="Measure" values={measures} value={measure} onChange={choose} />
      </div>
      <BarChart
        label={title}
        bars={period.days.map((day) => ({ day, value: values.get(day) ?? 0 }))}
        format={measure === 'COST' ? dollars : compact}
      />
    </section>
  )
}
