import { isSteering } from './checker/steering.ts'

const examplesPerRule = 3

function tally(names) {
  const counts = new Map()
  for (const name of names.toSorted()) counts.set(name, (counts.get(name) ?? 0) + 1)
  return [...counts].map(([name, count]) => `${name}: ${count}`).join(', ') || 'none'
}

export function summary(history, counted, violations) {
  const closingKeys = new Set(history.sends.filter(({ closing }) => closing).map(({ key }) => key))
  const tasks = history.tasks.filter(({ idempotencyKey }) => !closingKeys.has(idempotencyKey))
  const events = Object.values(history.logs).flat()
  const received = history.streams.flatMap((stream) => stream.events).length
  const lostRuns = tasks.flatMap(({ runs }) => runs).filter(({ lost }) => lost).length
  const discarded = events.filter(({ __typename }) => __typename === 'DraftDiscarded').length
  const unknown = events.filter(({ message }) => message?.error?.startsWith('Outcome unknown')).length
  const rules = violations.map(({ rule }) => rule)
  const examples = [...new Set(rules)].flatMap((name) =>
    violations.filter(({ rule }) => rule === name).slice(0, examplesPerRule),
  )
  return [
    `Tasks       ${tally(tasks.map(({ status, error }) => (error ? `${status} ${error.code}` : status)))}`,
    `Faults      ${tally(history.faults.map(({ kind }) => kind))}`,
    `Provider    ${tally(counted.filter((name) => name.startsWith('provider')).map((name) => name.replace('provider ', '')))}`,
    `Others      ${tally(counted.filter((name) => !name.startsWith('provider')))}`,
    `Tools       ${tally(history.executions.map(({ toolName }) => toolName))}`,
    `Recovery    lost runs: ${lostRuns}, discarded drafts: ${discarded}, unknown outcomes: ${unknown}`,
    `Checked     sessions: ${Object.keys(history.logs).length}, stored events: ${events.length}, received events: ${received}`,
    `Steering    messages: ${history.sends.filter(({ key }) => isSteering(history, key)).length}`,
    `Violations  ${tally(rules)}`,
    ...examples.map(({ rule, detail }) => `  ${rule}: ${detail}`),
  ].join('\n')
}
