import { useMutate } from '../data/use-mutate.js'
import { FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import type { Submission } from '../ui/form.js'
import { textIn } from '../ui/form-values.js'
import { type SkillTextFragment, UpdateSkillDocument } from './skills.generated.js'

interface Props {
  editing: { thing: SkillTextFragment; reload(): Promise<unknown> }
  /** Left out for a new file. One that has gone meanwhile is added again. */
  path?: string
  onSave(path: string): void
  onClose(): void
}

/** The path's control is named `files`, so that what the server says of any path is shown there. */
const fileIn = (form: FormData) => ({ path: textIn(form, 'files').trim(), content: textIn(form, 'text') })

export function FileDialog({ editing, path, onSave, onClose }: Props) {
  const mutate = useMutate('SKILL')
  const fileOf = ({ files }: SkillTextFragment) => files.find((file) => file.path === path)
  const save = async (form: FormData, { changes, ifUpdatedAt }: Submission) => {
    const { id, files } = editing.thing
    const stored = fileOf(editing.thing)
    const file = stored ? { ...stored, ...changes(fileIn) } : fileIn(form)
    const input = { files: [...files.filter((other) => other !== stored), file], ifUpdatedAt }
    const { updateSkill } = await mutate(UpdateSkillDocument, { id, input })
    await editing.reload()
    // The server tidies a path such as `./a.md`.
    const isNew = (saved: { path: string }) => !files.some((other) => other.path === saved.path)
    onSave(updateSkill.skill.files.find(isNew)?.path ?? file.path)
  }
  return (
    <FormDialog
      wide
      title={path ? `Edit ${path}` : 'New file'}
      submit={path ? 'Save changes' : 'Add file'}
      editing={editing}
      onSubmit={save}
      onClose={onClose}
    >
      {(skill) => (
        <>
          <Field label="Path" hint="Within the skill's folder, as its instructions name it.">
            <input name="files" className="mono" required placeholder="notes/style.md" defaultValue={path} />
          </Field>
          <Field label="Text">
            <textarea name="text" className="mono" rows={14} defaultValue={fileOf(skill)?.content} />
          </Field>
        </>
      )}
    </FormDialog>
  )
}
