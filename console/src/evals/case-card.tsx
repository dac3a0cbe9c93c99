import { versionName } from '../agents/version-record.js'
import { useMutate } from '../data/use-mutate.js'
import { Badge } from '../ui/badge.js'
import { DeleteButton } from '../ui/confirm.js'
import { Source } from '../ui/details.js'
import { DialogButton } from '../ui/dialog.js'
import { CaseDialog } from './case-dialog.js'
import type { CaseFragment, OutcomeFragment } from './evals.generated.js'
import { RemoveCaseDocument } from './evals.generated.js'
import type { Tested } from './use-eval.js'

function Verdict({ result }: { result: OutcomeFragment }) {
  if (result.error) return <Badge tone="warning">Not judged</Badge>
  if (result.passed === null) return <Badge tone="accent">Running</Badge>
  return <Badge tone={result.passed ? 'success' : 'danger'}>{result.passed ? 'Passed' : 'Failed'}</Badge>
}

function Side({ name, result }: { name: string; result: OutcomeFragment | undefined }) {
  const { error, failures = [], task } = result ?? {}
  return (
    <div className="stack eval-side">
      <div className="row wrap">
        <span className="muted small">{name}</span>
        {result ? <Verdict result={result} /> : <Badge>Not run</Badge>}
        {task && (
          <a className="small" href={`#/chat/${task.session.id}`}>
            Every step
          </a>
        )}
      </div>
      {[...(error ? [error] : []), ...failures].map((line, index) => (
        <p key={index} className="small">
          {line}
        </p>
      ))}
      {task?.result != null && <Source text={task.result || '(The answer is empty.)'} />}
    </div>
  )
}

/** One case, with each version's answer. The first of `sides` is the one to compare with. */
export function CaseCard({ agentId, evalCase, sides }: { agentId: string; evalCase: CaseFragment; sides: Tested[] }) {
  const { id, name, prompt } = evalCase
  const mutate = useMutate('AGENT')
  const [before, after] = sides.map(({ byCase }) => byCase.get(id)?.passed)
  const hasMoved = typeof before === 'boolean' && after === !before

  return (
    <article className="card stack" aria-label={`Case ${name}`}>
      <div className="row">
        <h3 className="truncate">{name}</h3>
        {hasMoved && <Badge tone={after ? 'success' : 'danger'}>{after ? 'Better' : 'Worse'}</Badge>}
        <span className="grow" />
        <DialogButton
          name={`edit-${id}`}
          icon="edit"
          label={`Edit ${name}`}
          dialog={(close) => <CaseDialog agentId={agentId} editing={evalCase} onClose={close} />}
        />
        <DeleteButton id={id} what="case" name={name} onConfirm={() => mutate(RemoveCaseDocument, { id })}>
          <p>Later evals no longer run it.</p>
        </DeleteButton>
      </div>
      <p className="muted eval-prompt">{prompt.slice(0, 500)}</p>
      <div className="eval-sides">
        {sides.map(
          ({ version, byCase }) =>
            version && <Side key={version.id} name={versionName(version)} result={byCase.get(id)} />,
        )}
      </div>
    </article>
  )
}
