import { useMutate } from '../data/use-mutate.js'
import { navigate } from '../shell/route.js'
import { FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import { textIn } from '../ui/form-values.js'
import type { CaseFragment, EvalCheckInput } from './evals.generated.js'
import { AddCaseDocument, ChangeCaseDocument } from './evals.generated.js'

type Kind = keyof EvalCheckInput

const kinds: [kind: Kind, label: string, hint: string][] = [
  ['rubric', 'True of a good answer', 'One statement to a line. A model judges each.'],
  ['contains', 'The answer contains', 'One text to a line, in any letter case.'],
  ['lacks', 'The answer does not contain', 'One text to a line.'],
  ['callsTool', 'Tools that it calls', 'One name to a line.'],
  ['avoidsTool', 'Tools that it does not call', 'One name to a line.'],
]

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim()

function checksIn(form: FormData): EvalCheckInput[] {
  return kinds.flatMap(([kind]) =>
    textIn(form, kind)
      .split('\n')
      .flatMap((line): EvalCheckInput[] => (line.trim() ? [{ [kind]: line.trim() }] : [])),
  )
}

interface CaseDialogProps {
  agentId: string
  /** The case to change. */
  editing?: CaseFragment
  /** The task to copy, and what its user said was wrong. */
  source?: { id: string; prompt: string; complaint: string | null }
  onClose(): void
}

export function CaseDialog({ agentId, editing, source, onClose }: CaseDialogProps) {
  const mutate = useMutate('AGENT')
  const complaint =
    source?.complaint && `The answer gives no cause for this complaint: "${oneLine(source.complaint).slice(0, 1500)}"`
  const checks = (editing?.checks ?? (complaint ? [{ rubric: complaint }] : [])) as EvalCheckInput[]
  const hasOwnPrompt = !source && !editing?.copied

  async function save(form: FormData) {
    const input = {
      name: textIn(form, 'name'),
      checks: checksIn(form),
      ...(hasOwnPrompt && { prompt: textIn(form, 'prompt') }),
    }
    if (input.checks.length === 0) throw new Error('Give at least one check, so that an answer can fail.')
    if (editing) return mutate(ChangeCaseDocument, { id: editing.id, input })
    await mutate(AddCaseDocument, { input: { ...input, agentId, taskId: source?.id } })
    if (source) navigate(`#/agents/${agentId}?tab=evals`)
  }

  return (
    <FormDialog
      title={editing ? `Edit ${editing.name}` : 'New eval case'}
      submit={editing ? 'Save changes' : 'Create case'}
      clashesOn="name"
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <input
          name="name"
          required
          maxLength={200}
          defaultValue={editing?.name ?? oneLine(source?.prompt ?? '').slice(0, 60)}
        />
      </Field>
      {hasOwnPrompt ? (
        <Field label="The user's message">
          <textarea name="prompt" rows={3} required defaultValue={editing?.prompt} />
        </Field>
      ) : (
        <p className="muted">The case holds a copy of the conversation, with the results that its tools gave.</p>
      )}
      {kinds.map(([kind, label, hint]) => (
        <Field key={kind} label={label} hint={hint}>
          <textarea
            name={kind}
            rows={kind === 'rubric' ? 3 : 1}
            defaultValue={checks.flatMap((check) => oneLine(check[kind] ?? '') || []).join('\n')}
          />
        </Field>
      ))}
    </FormDialog>
  )
}
