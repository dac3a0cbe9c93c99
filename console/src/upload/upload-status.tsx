import { Button } from '../ui/button.js'
import { explain } from '../ui/explain.js'
import { inFull } from '../ui/format.js'
import { scrollable } from '../ui/scrollable.js'
import { Notice } from '../ui/states.js'
import type { Upload } from './use-upload.js'

export function UploadStatus({ upload: { report, question, pending, error, dismiss } }: { upload: Upload }) {
  if (question) return question
  if (!report) return null
  const { done, total, summary, leftOut } = report
  if (pending)
    return (
      <Notice tone="accent">
        <span>{total ? `Uploading: ${done} of ${total}` : 'Reading…'}</span>
        <progress className="gauge grow" aria-label="Upload" value={done} max={total || 1} />
      </Notice>
    )
  return (
    <Notice tone={error ? 'danger' : leftOut.length > 0 ? 'warning' : 'success'}>
      <div className="grow">
        {error && `The upload stopped. ${explain(error)} `}
        {summary} {leftOut.length > 0 && `${inFull(leftOut.length)} left out:`}
        {leftOut.length > 0 && (
          <ul className="left-out" {...scrollable}>
            {leftOut.map(({ path, why }) => (
              <li key={path}>
                <code>{path}</code> <span className="muted">{why}</span>
              </li>
            ))}
          </ul>
        )}
      </div>
      <Button icon="close" label="Dismiss" onClick={dismiss} />
    </Notice>
  )
}
