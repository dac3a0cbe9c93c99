import { useState } from 'react'
import { DetailPage, Source } from '../parts/details.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { Confirm } from '../ui/dialog.js'
import { Empty, Loaded } from '../ui/states.js'
import { useLive } from '../ui/use-live.js'
import { useQuery } from '../ui/use-query.js'
import { SkillDialog } from './skill-dialog.js'
import { DeleteSkillDocument, SkillDocument, type SkillQuery } from './skills.generated.js'

export function SkillPage({ id }: { id: string }) {
  const { client, isAdmin } = useConsole()
  const query = useQuery(SkillDocument, { id })
  useLive(['SKILL'], query.reload)
  const [dialog, setDialog] = useState<'edit' | 'delete'>()
  const close = () => setDialog(undefined)
  const skill = query.data?.skill
  return (
    <DetailPage
      list="Skills"
      title={skill?.name ?? 'Skill'}
      description={skill?.description}
      actions={
        isAdmin &&
        skill && (
          <div className="row">
            <Button icon="trash" onClick={() => setDialog('delete')}>
              Delete
            </Button>
            <Button icon="edit" onClick={() => setDialog('edit')}>
              Edit
            </Button>
          </div>
        )
      }
    >
      <Loaded query={query}>
        {() =>
          skill ? (
            <SkillFiles skill={skill} />
          ) : (
            <Empty icon="search" title="No such skill">
              It may have been deleted.
            </Empty>
          )
        }
      </Loaded>
      {skill && dialog === 'edit' && <SkillDialog skill={skill} onSave={query.reload} onClose={close} />}
      {skill && dialog === 'delete' && (
        <Confirm
          title={`Delete ${skill.name}?`}
          submit="Delete skill"
          onSubmit={() => client.request(DeleteSkillDocument, { id }).then(() => navigate('#/skills'))}
          onClose={close}
        >
          The agents that have it lose it.
        </Confirm>
      )}
    </DetailPage>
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
