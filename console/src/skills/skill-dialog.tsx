import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import type { FormProps, Submission } from '../ui/form.js'
import { textIn } from '../ui/form-values.js'
import { CreateSkillDocument, type SkillTextFragment, UpdateSkillDocument } from './skills.generated.js'

const skillIn = (form: FormData) => ({
  name: textIn(form, 'name'),
  description: textIn(form, 'description'),
  content: textIn(form, 'content'),
})

/** Without `editing`, it makes a new skill. */
export function SkillDialog({ editing, onClose }: Pick<FormProps<SkillTextFragment>, 'editing' | 'onClose'>) {
  const workspaceId = useConsole().workspace.id
  const mutate = useMutate('SKILL')
  const save = async (form: FormData, { changes, ifUpdatedAt }: Submission) => {
    if (editing)
      return mutate(UpdateSkillDocument, { id: editing.thing.id, input: { ...changes(skillIn), ifUpdatedAt } })
    const { createSkill } = await mutate(CreateSkillDocument, { input: { ...skillIn(form), workspaceId } })
    return navigate(`#/skills/${createSkill.skill.id}`, { replace: true })
  }
  return (
    <FormDialog
      wide
      editing={editing}
      title={editing ? `Edit ${editing.thing.name}` : 'New skill'}
      submit={editing ? 'Save changes' : 'Create skill'}
      clashesOn="name"
      onSubmit={save}
      onClose={onClose}
    >
      {(skill?: SkillTextFragment) => (
        <>
          <Field label="Name" hint="Lower-case letters, digits and hyphens.">
            <input name="name" required placeholder="release-notes" defaultValue={skill?.name} />
          </Field>
          <Field label="Description" hint="When to use it. The model always sees this.">
            <textarea name="description" rows={2} required defaultValue={skill?.description} />
          </Field>
          <Field label="Instructions" hint="Markdown, which the model reads when it needs the skill.">
            <textarea name="content" className="mono" rows={12} defaultValue={skill?.content} />
          </Field>
        </>
      )}
    </FormDialog>
  )
}
