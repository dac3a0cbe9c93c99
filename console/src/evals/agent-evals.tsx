import { PublishButton } from '../agents/version-actions.js'
import { versionName } from '../agents/version-record.js'
import { useAction } from '../data/use-action.js'
import { useMutate } from '../data/use-mutate.js'
import { useAll, useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { useParam } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { DialogButton } from '../ui/dialog.js'
import { optionsOf } from '../ui/field.js'
import { dollars } from '../ui/format.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Failure, Loaded } from '../ui/states.js'
import { CaseCard } from './case-card.js'
import { CaseDialog } from './case-dialog.js'
import { EvalCasesDocument, EvalVersionsDocument, HaltEvalDocument, RunEvalDocument } from './evals.generated.js'
import type { Tested } from './use-eval.js'
import { useEval } from './use-eval.js'
import './evals.css'

function Summary({
  tested: { version, state, isRunning, judged, byCase },
  caseIds,
}: {
  tested: Tested
  caseIds: string[]
}) {
  if (!version || !state) return null
  const { passed, failed, errored, results, usage, createdAt } = state
  const notRun = byCase.size > 0 ? caseIds.filter((id) => !byCase.has(id)).length : 0
  return (
    <p role="status">
      {versionName(version)}:{' '}
      {isRunning
        ? `${judged} of ${results.totalCount} cases done`
        : `${passed} passed, ${failed} failed, ${errored} not judged${notRun > 0 ? `, ${notRun} not run` : ''}`}
      <span className="muted">
        {' · '}
        {usage.costUsd === null ? 'Unknown cost' : dollars(usage.costUsd)} · <RelativeTime time={createdAt} />
      </span>
    </p>
  )
}

/** An agent's cases, with one version's answers beside those of the version in use. */
export function AgentEvals({ id, isLocal }: { id: string; isLocal: boolean }) {
  const { mayAdminister } = useConsole()
  const mutate = useMutate('AGENT')
  const versions = useQuery(EvalVersionsDocument, { id }, ['AGENT'])
  const cases = useAll(EvalCasesDocument, { id }, (data) => data.agent?.evalCases, ['AGENT'])
  const [chosen, choose] = useParam('tested')
  const all = versions.data?.agent?.versions?.nodes ?? []
  const published = versions.data?.agent?.version ?? undefined
  const version = all.find((one) => one.id === chosen) ?? (all[0]?.draft ? all[0] : published)
  const [base, tested] = [useEval(published), useEval(version)]
  const sides = version?.id === published?.id ? [tested] : [base, tested]
  const running = sides.filter(({ isRunning }) => isRunning)

  const run = useAction(async () => {
    for (const side of sides)
      if (side.version) await mutate(RunEvalDocument, { input: { agentVersionId: side.version.id } })
    await versions.reload()
  })
  const stop = useAction(async () => {
    for (const { evalId, reload } of running) await mutate(HaltEvalDocument, { evalId }).then(reload)
  })

  if (isLocal)
    return (
      <Empty icon="check" title="No evals on a daemon">
        An eval could not keep its tools from acting.
      </Empty>
    )
  return (
    <>
      <div className="row wrap">
        <select aria-label="Version to test" value={version?.id ?? ''} onChange={({ target }) => choose(target.value)}>
          {optionsOf(all.map((one) => ({ id: one.id, name: versionName(one) })))}
        </select>
        {mayAdminister &&
          (running.length > 0 ? (
            <Button icon="stop" pending={stop.pending} onClick={stop.run}>
              Stop
            </Button>
          ) : (
            <Button icon="play" pending={run.pending} disabled={!cases.data?.length || !version} onClick={run.run}>
              {sides.length > 1 ? 'Run both versions' : 'Run the cases'}
            </Button>
          ))}
        {mayAdminister && version?.draft && <PublishButton version={version} />}
        <span className="grow" />
        <DialogButton name="new" icon="plus" dialog={(close) => <CaseDialog agentId={id} onClose={close} />}>
          New case
        </DialogButton>
      </div>
      {[versions, ...sides].map(({ error }, index) => error && <Failure key={index} error={error} />)}
      {sides.map((side) => (
        <Summary key={side.version?.id ?? ''} tested={side} caseIds={cases.data?.map((one) => one.id) ?? []} />
      ))}
      <Loaded query={cases}>
        {(list) =>
          list.length > 0 ? (
            list.map((one) => <CaseCard key={one.id} agentId={id} evalCase={one} sides={sides} />)
          ) : (
            <Empty icon="check" title="No eval cases yet" action={<a href="#/feedback">Go to feedback</a>}>
              A case is a message and what a good answer must do. Write one, or make one from a bad answer.
            </Empty>
          )
        }
      </Loaded>
    </>
  )
}
