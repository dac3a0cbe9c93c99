import { dollars, inFull } from '../ui/format.js'
import type { Words } from './settings-in-words.js'
import type { RecordFragment, VersionFragment } from './versions.generated.js'

const seconds = (value: number | null) => (value === null ? '–' : `${value.toFixed(value < 10 ? 2 : 0)} s`)

/** How a version has done. It is empty for all but admins. */
export function recordInWords({ stats, latestEval }: RecordFragment): Words {
  if (!stats) return {}
  const { tasks, failed, up, down, meanCostUsd, medianSeconds, p95Seconds } = stats
  return {
    Ratings: up + down > 0 ? `${inFull(up)} up, ${inFull(down)} down` : '–',
    Failed: tasks > 0 ? `${inFull(failed)} of ${inFull(tasks)}` : '–',
    'Cost per task': dollars(meanCostUsd),
    'Median time': seconds(medianSeconds),
    '95th percentile': seconds(p95Seconds),
    Eval: latestEval
      ? latestEval.finished
        ? `${latestEval.passed} of ${latestEval.passed + latestEval.failed + latestEval.errored} passed`
        : 'Running'
      : '–',
  }
}

export const versionName = ({ number, published, draft }: Pick<VersionFragment, 'number' | 'published' | 'draft'>) =>
  `Version ${number}${published ? ' (in use)' : draft ? ' (draft)' : ''}`
