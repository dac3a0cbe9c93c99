import type { EvalResultsQuery, StartEvalInput, TestedVersionFragment } from '../client/evals.generated.js'
import {
  EvalProgressDocument,
  EvalResultsDocument,
  StartEvalDocument,
  StopEvalDocument,
  VersionsToTestDocument,
} from '../client/evals.generated.js'
import { insist } from '../client/retries.js'
import { unique } from '../lib/collections.js'
import { found, SetupError } from '../lib/errors.js'
import { firstChars } from '../lib/text.js'
import { allNodes } from './all-nodes.js'
import { inertLine, LoadReport, say } from './load-report.js'
import { patientClient } from './load-requests.js'
import type { Remote } from './project/read-workspace.js'
import { findNamed, readAgentNames, readCases } from './project/read-workspace.js'

export interface EvalOptions {
  workspace?: string
  number?: string
  judge?: string
  case?: string[]
}

type Result = NonNullable<EvalResultsQuery['eval']>['results']['nodes'][number]

const nameOf = ({ number, draft, published }: TestedVersionFragment) =>
  `version ${number}${draft ? ' (draft)' : published ? ' (published)' : ''}`

async function chooseVersions({ request }: Remote, id: string, number: string | undefined) {
  const read = async (after: string | null) =>
    found((await request(VersionsToTestDocument, { id, after })).agent, 'Agent')
  const first = await read(null)
  const published = found(first.version, 'Agent')
  for await (const version of allNodes(async (after) => found((after ? await read(after) : first).versions, 'Agent'))) {
    if (number === undefined) return { tested: version.draft ? version : published, published }
    if (String(version.number) === number) return { tested: version, published }
  }
  throw new SetupError(inertLine(`The agent has no version ${number}.`))
}

/** By their cases' ids. */
async function readResults({ request }: Remote, id: string): Promise<Map<string, Result>> {
  const results = new Map<string, Result>()
  for await (const result of allNodes(
    async (after) => found((await request(EvalResultsDocument, { id, after })).eval, 'Eval').results,
  ))
    results.set(result.evalCase?.id ?? result.name, result)
  return results
}

/** It outlasts a restart of the server, as the eval does. Ctrl-C stops the eval, which would go on costing. */
async function run(
  remote: Remote,
  report: LoadReport,
  version: TestedVersionFragment,
  input: Omit<StartEvalInput, 'agentVersionId'>,
) {
  const { request } = remote
  const { id } = (await request(StartEvalDocument, { input: { ...input, agentVersionId: version.id } })).startEval.eval
  const stop = () => void request(StopEvalDocument, { id }).finally(() => process.exit(130))
  process.once('SIGINT', stop).once('SIGTERM', stop)
  for (;;) {
    const now = found(
      (await insist(() => request(EvalProgressDocument, { id }), { giveUpAfterMs: 120_000 })).eval,
      'Eval',
    )
    report.progress(`Testing ${nameOf(version)}`, now.passed + now.failed + now.errored, now.results.totalCount)
    if (!now.finished) continue
    process.off('SIGINT', stop).off('SIGTERM', stop)
    return { ...now, results: await readResults(remote, id) }
  }
}

function tell({ name, passed, error, failures, task }: Result, before: Result | undefined): void {
  if (passed) return void (before?.passed === false && say(`BETTER  ${name}`))
  say(`${error ? 'ERROR ' : before?.passed ? 'WORSE ' : 'FAILED'}  ${name}`)
  for (const line of [...(error ? [error] : []), ...failures]) say(`        ${line}`)
  const quoted = (text: string) => JSON.stringify(text.length > 300 ? `${firstChars(text, 300)}…` : text)
  if (task?.result != null) say(`        Answer: ${quoted(task.result)}`)
  if (!error && before?.passed && before.task?.result != null) say(`        Before: ${quoted(before.task.result)}`)
}

/** Runs an agent's cases, and says what is worse than on the published version. Any case that does not pass makes it exit with 1. */
export async function evaluate(named: string, options: EvalOptions): Promise<void> {
  const report = new LoadReport('Cases')
  const remote = { ...patientClient(report), workspaceId: options.workspace }
  const agents = await readAgentNames(remote)
  const agent = agents.find(({ id }) => id === named) ?? findNamed(agents, named)
  if (!agent)
    throw new SetupError(
      inertLine(`There is no agent "${named}". There are: ${agents.map(({ name }) => name).join(', ')}.`),
    )
  const cases = await readCases(remote, agent.id)
  if (cases.length === 0)
    throw new SetupError(
      inertLine(`${agent.name} has no eval cases. Add some in the console, or in evals/ for runwire apply.`),
    )
  const caseIds = options.case?.map((wanted) => {
    const named = cases.find(({ name }) => name === wanted) ?? findNamed(cases, wanted)
    if (named) return named.id
    throw new SetupError(
      inertLine(`There is no case "${wanted}". There are: ${cases.map(({ name }) => name).join(', ')}.`),
    )
  })
  const { tested, published } = await chooseVersions(remote, agent.id, options.number)

  const input = { caseIds, judgeModel: options.judge }
  const { results, passed, failed, errored, usage } = await run(remote, report, tested, input)
  // The published version runs only the cases that fail on either, as they are now, and so costs little.
  const failing = [...results].flatMap(([id, result]) => (result.passed === false && result.evalCase ? id : []))
  const earlier = published.latestEval ? await readResults(remote, published.latestEval.id) : []
  const doubtful = [...earlier].flatMap(([id, { passed }]) =>
    passed === false && cases.some((one) => one.id === id) ? id : [],
  )
  const again =
    tested.id !== published.id && failing.length > 0
      ? (await run(remote, report, published, { ...input, caseIds: unique([...failing, ...doubtful]) })).results
      : []
  const before = new Map([...earlier, ...again])

  report.clearProgress()
  for (const [id, result] of results) tell(result, before.get(id))
  const worse = failing.filter((id) => before.get(id)?.passed).length
  const cost = usage.unpricedCalls > 0 ? '' : ` It cost $${usage.knownCostUsd.toFixed(4)}.`
  const compared = tested.id === published.id ? 'its last eval' : nameOf(published)
  say(
    `${agent.name}, ${nameOf(tested)}: ${passed} passed, ${failed} failed${worse > 0 ? ` (${worse} worse than ${compared})` : ''}, ${errored} could not be judged.${cost}`,
  )
  if (failed + errored > 0) process.exitCode = 1
}
