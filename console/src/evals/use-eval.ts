import { useEffect } from 'react'
import { useAll, useQuery } from '../data/use-query.js'
import type { TestableFragment } from './evals.generated.js'
import { EvalAnswersDocument, EvalStateDocument } from './evals.generated.js'

const pollMs = 1000

/** A version's latest eval, read again for as long as it runs. */
export function useEval(version: TestableFragment | undefined) {
  const evalId = version?.latestEval?.id ?? ''
  const { data, reload } = useQuery(EvalStateDocument, { evalId })
  const state = data?.eval
  const results = useAll(EvalAnswersDocument, { evalId }, (answers) => answers.eval?.results)
  const isRunning = state?.finished === false
  const judged = state ? state.passed + state.failed + state.errored : 0

  useEffect(() => {
    const timer = isRunning ? setInterval(reload, pollMs) : undefined
    return () => clearInterval(timer)
  }, [isRunning, reload])
  const reloadResults = results.reload
  useEffect(() => {
    if (judged > 0) void reloadResults()
  }, [judged, reloadResults])

  const byCase = new Map(results.data?.map((result) => [result.evalCase?.id, result]))
  return { version, evalId, state, isRunning, judged, byCase, reload, error: results.error }
}

export type Tested = ReturnType<typeof useEval>
