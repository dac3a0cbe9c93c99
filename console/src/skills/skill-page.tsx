import { useState } from 'react'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { Source } from '../ui/details.js'
import { DialogButton } from '../ui/dialog.js'
import { Page } from '../ui/page.js'
import { Loaded, Missing } from '../ui/states.js'
import { SkillDialog } from './skill-dialog.js'
import { DeleteSkillDocument, SkillDocument, type SkillQuery } from './skills.generated.js'

export function SkillPage({ id }: { id: string }) {
  const { client, mayAdminister } = useConsole()
  const query = useQuery(SkillDocument, { id }, ['SKILL', 'AGENT'])
  const skill = query.data?.skill
  const remove = () => client.request(DeleteSkillDocument, { id }).then(() => navigate('#/skills'))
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
              dialog={(close) => <SkillDialog skill={skill} onSave={query.reload} onClose={close} />}
            >
              Edit
            </DialogButton>
            <DeleteButton id={id} what="skill" name={skill.name} onConfirm={remove}>
              The agents that have it lose it.
            </DeleteButton>
          </>
        )
      }
    >
      <Loaded query={query}>{() => (skill ? <SkillFiles skill={skill} /> : <Missing what="skill" />)}</Loaded>
    </Page>
  )
}

function SkillFiles({ skill }: { skill: NonNullable<SkillQuery['skill']> }) {
  const main = { path: 'SKILL.md', content: skill.content }
  const [chosen, setChosen] = useState(main.path)
  const shown = skill.files.find(({ path }) => path === chosen) ?? main
  return (
    <div className="skill-view">
      <div className="stack">
        <nav className="field" aria-label="Files">
          <h2>Files</h2>
          {[main, ...skill.files].map(({ path }) => (
            <Button
              key={path}
              variant="ghost"
              title={path}
              aria-pressed={path === shown.path}
              onClick={() => setChosen(path)}
            >
              <code className="truncate">{path}</code>
            </Button>
          ))}
        </nav>
        <section className="field">
          <h2>Agents</h2>
          {skill.agents.map(({ id, name }) => (
            <a key={id} className="truncate" href={`#/agents/${id}`}>
              {name}
            </a>
          ))}
          {skill.agents.length === 0 && (
            <p className="muted">
              None has it yet. An <a href="#/agents">agent's</a> settings list its skills.
            </p>
          )}
        </section>
      </div>
      <Source text={shown.content} />
    </div>
  )
}
