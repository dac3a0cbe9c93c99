import { useConsole } from '../shell/context.js'
import { FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import { textIn } from '../ui/form-values.js'
import { CreateSkillDocument, type SkillTextFragment, UpdateSkillDocument } from './skills.generated.js'

interface Props {
  /** Left out for a new one. */
  skill?: SkillTextFragment
  onSave(id: string): void
  onClose(): void
}

export function SkillDialog({ skill, onSave, onClose }: Props) {
  const { client, workspace } = useConsole()
  const save = async (form: FormData) => {
    const input = {
      name: textIn(form, 'name'),
      description: textIn(form, 'description'),
      content: textIn(form, 'content'),
    }
    const saved = skill
      ? (await client.request(UpdateSkillDocument, { id: skill.id, input })).updateSkill
      : (await client.request(CreateSkillDocument, { input: { ...input, workspaceId: workspace.id } })).createSkill
    onSave(saved.skill.id)
  }
  return (
    <FormDialog
      wide
      title={skill ? `Edit ${skill.name}` : 'New skill'}
      submit={skill ? 'Save changes' : 'Create skill'}
      clashesOn="name"
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name" hint="Lower-case letters, digits and hyphens.">
        <input name="name" required placeholder="release-notes" defaultValue={skill?.name} />
      </Field>
      <Field label="Description" hint="When to use it. The model always sees this.">
        <textarea name="description" rows={2} required defaultValue={skill?.description} />
      </Field>
      <Field label="Instructions" hint="Markdown, which the model reads when it needs the skill.">
        <textarea name="content" className="mono" rows={12} defaultValue={skill?.content} />
      </Field>
    </FormDialog>
  )
}
