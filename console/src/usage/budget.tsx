import { useMutate } from '../data/use-mutate.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { DialogButton, FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import type { Submission } from '../ui/form.js'
import { numberIn } from '../ui/form-values.js'
import { dollars } from '../ui/format.js'
import { Loaded } from '../ui/states.js'
import { cost, sumOf, unpriced } from './amounts.js'
import { periods } from './periods.js'
import { BudgetDocument, SetBudgetDocument } from './usage.generated.js'

export function Budget() {
  const { workspace } = useConsole()
  const query = useQuery(BudgetDocument, { workspaceId: workspace.id, ...periods['This month']().bounds }, [
    'WORKSPACE',
    'TIME',
  ])
  return (
    <Loaded query={query}>
      {(data) => {
        const budget = data.workspace?.monthlyBudgetUsd ?? null
        const daily = data.workspace?.endUserDailyBudgetUsd ?? null
        const assumed = sumOf(data.usage, (usage) => usage.assumedCostUsd)
        const spent = sumOf(data.usage, cost) + assumed
        const unpricedCalls = sumOf(data.usage, (usage) => usage.unpricedCalls)
        const share = budget ? spent / budget : 1
        return (
          <section className="card stack">
            <div className="row">
              <div className="grow">
                <h2>Monthly budget</h2>
                <p className="muted">
                  {budget === null
                    ? `${dollars(spent)} spent this month, with no limit.`
                    : `${dollars(spent)} of ${dollars(budget)} spent this month.`}
                  {budget !== null && share >= 1 && <span className="fault"> Model calls are stopped.</span>}
                </p>
                {daily !== null && <p className="muted">Each end user may spend {dollars(daily)} a day.</p>}
                {unpricedCalls > 0 && (
                  <p className="warning">
                    That {assumed > 0 ? `includes an assumed ${dollars(assumed)} for` : 'leaves out'}{' '}
                    {unpriced(unpricedCalls)}.
                  </p>
                )}
              </div>
              {workspace.viewerRole === 'OWNER' && (
                <DialogButton
                  name="budget"
                  dialog={(close) => <BudgetDialog budget={budget} daily={daily} onClose={close} />}
                >
                  Set budget
                </DialogButton>
              )}
            </div>
            {budget !== null && (
              <progress
                className="gauge"
                aria-label="Share of the budget spent"
                data-tone={share >= 1 ? 'danger' : share >= 0.8 ? 'warning' : 'accent'}
                value={share}
              />
            )}
          </section>
        )
      }}
    </Loaded>
  )
}

function BudgetDialog({ budget, daily, onClose }: { budget: number | null; daily: number | null; onClose(): void }) {
  const { workspace } = useConsole()
  const mutate = useMutate('WORKSPACE')
  const save = (_form: FormData, { changes }: Submission) =>
    mutate(SetBudgetDocument, {
      id: workspace.id,
      input: changes((form) => ({
        monthlyBudgetUsd: numberIn(form, 'monthlyBudgetUsd'),
        endUserDailyBudgetUsd: numberIn(form, 'endUserDailyBudgetUsd'),
      })),
    })
  return (
    <FormDialog title="Monthly budget" submit="Save" onSubmit={save} onClose={onClose}>
      <Field
        label="Amount in USD"
        hint="Once a calendar month (UTC) has cost this much, model calls fail and background tasks stay queued."
      >
        <input
          name="monthlyBudgetUsd"
          type="number"
          min={0}
          step="any"
          placeholder="No limit"
          defaultValue={budget ?? ''}
        />
      </Field>
      <Field
        label="For each end user, a day"
        hint="In USD. Once a customer has cost this much in a day (UTC), their messages fail."
      >
        <input
          name="endUserDailyBudgetUsd"
          type="number"
          min={0}
          step="any"
          placeholder="No limit"
          defaultValue={daily ?? ''}
        />
      </Field>
    </FormDialog>
  )
}
