import { readsSkills } from '../agents/tool-patterns.js'
import { useMutate } from '../data/use-mutate.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { navigate, useDialog, useParam } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { DeleteButton, Losses } from '../ui/confirm.js'
import { Source } from '../ui/details.js'
import { DialogButton } from '../ui/dialog.js'
import { Page } from '../ui/page.js'
import { Loaded, Missing } from '../ui/states.js'
import { FileDialog } from './file-dialog.js'
import { SkillDialog } from './skill-dialog.js'
import { DeleteSkillDocument, SkillDocument, type SkillQuery, UpdateSkillDocument } from './skills.generated.js'

type Skill = NonNullable<SkillQuery['skill']>

export function SkillPage({ id }: { id: string }) {
  const { mayAdminister } = useConsole()
  const mutate = useMutate('SKILL')
  const query = useQuery(SkillDocument, { id }, ['SKILL', 'AGENT'])
  const [skill, reload] = [query.data?.skill, query.reload]
  const remove = () => mutate(DeleteSkillDocument, { id }).then(() => navigate('#/skills'))
  return (
    <Page
      list="Skills"
      title={skill?.name ?? 'Skill'}
      description={skill?.description}
      actions={
        mayAdminister &&
        skill && (
          <>
            <DialogButton
              name="edit"
              icon="edit"
              dialog={(close) => <SkillDialog editing={{ thing: skill, reload }} onClose={close} />}
            >
              Edit
            </DialogButton>
            <DeleteButton id={id} what="skill" name={skill.name} onConfirm={remove}>
              <p>Its instructions and files are deleted.</p>
              <Losses lead="These agents lose it:" names={skill.agents.map(({ name }) => name)} />
            </DeleteButton>
          </>
        )
      }
    >
      <Loaded query={query}>
        {() => (skill ? <SkillFiles skill={skill} reload={reload} /> : <Missing what="skill" />)}
      </Loaded>
    </Page>
  )
}

function SkillFiles({ skill, reload }: { skill: Skill; reload(): Promise<unknown> }) {
  const { mayAdminister } = useConsole()
  const mutate = useMutate('SKILL')
  const [chosen, choose] = useParam('file')
  const file = skill.files.find(({ path }) => path === chosen)
  const editor = useDialog(`edit-${chosen}`)
  const dialog = { editing: { thing: skill, reload }, onSave: choose }
  const remove = async () => {
    const input = { files: skill.files.filter((other) => other !== file), ifUpdatedAt: skill.updatedAt }
    await mutate(UpdateSkillDocument, { id: skill.id, input })
    choose('')
  }
  return (
    <div className="skill-view">
      <div className="stack">
        <nav className="field" aria-label="Files">
          <h2>Files</h2>
          {['', ...skill.files.map(({ path }) => path)].map((path) => (
            <Button key={path} variant="ghost" aria-pressed={path === chosen} onClick={() => choose(path)}>
              <code>{path || 'SKILL.md'}</code>
            </Button>
          ))}
          {mayAdminister && (
            <DialogButton name="new-file" icon="plus" dialog={(close) => <FileDialog {...dialog} onClose={close} />}>
              New file
            </DialogButton>
          )}
        </nav>
        <SkillAgents agents={skill.agents} />
      </div>
      <div className="field">
        {file && mayAdminister && (
          <div className="row">
            <code className="grow">{file.path}</code>
            <Button icon="edit" label={`Edit ${file.path}`} onClick={editor.open} />
            <DeleteButton verb="Remove" id="file" what="file" name={file.path} onConfirm={remove}>
              Agents with this skill can no longer read it.
            </DeleteButton>
          </div>
        )}
        {chosen && !file ? <Missing what="file" /> : <Source text={(file ?? skill).content} />}
      </div>
      {mayAdminister && editor.isOpen && <FileDialog {...dialog} path={chosen} onClose={editor.close} />}
    </div>
  )
}

const SkillAgents = ({ agents }: Pick<Skill, 'agents'>) => (
  <section className="field">
    <h2>Agents</h2>
    {agents.map(({ id, name, tools, runtimeMode }) => (
      <div key={id}>
        <a href={`#/agents/${id}`}>{name}</a>
        {runtimeMode === 'CLOUD' && tools && !readsSkills(tools) && (
          <p className="warning small">It cannot read this without the tool load_skill.</p>
        )}
      </div>
    ))}
    {agents.length === 0 && <p className="muted">None has it yet. Choose it in an agent's settings.</p>}
  </section>
)
