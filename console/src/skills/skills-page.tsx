import './skills.css'
import { useState } from 'react'
import { DropZone, PickButton, UploadStatus } from '../parts/upload.js'
import { useUpload } from '../parts/use-upload.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Loaded, LoadMore } from '../ui/states.js'
import { type Column, Table } from '../ui/table.js'
import { useLive } from '../ui/use-live.js'
import { usePaged } from '../ui/use-query.js'
import { importSkills } from './import-skills.js'
import { SkillDialog } from './skill-dialog.js'
import { SkillPage } from './skill-page.js'
import { SkillsDocument, type SkillsQuery } from './skills.generated.js'

export const SkillsPage = ({ id }: { id?: string }) => (id ? <SkillPage key={id} id={id} /> : <SkillList />)

const columns: Column<SkillsQuery['skills']['nodes'][number]>[] = [
  {
    header: 'Skill',
    cell: ({ id, name, description }) => (
      <div className="main-cell">
        <a className="name-link" href={`#/skills/${id}`}>
          {name}
        </a>
        <span className="muted">{description}</span>
      </div>
    ),
  },
  {
    header: 'Agents',
    cell({ agents }) {
      const names = agents.map(({ name }) => name).join(', ')
      return names ? (
        <span className="short-cell" title={names}>
          {names}
        </span>
      ) : (
        <span className="muted">None</span>
      )
    },
  },
  { header: 'Changed', wideOnly: true, cell: ({ updatedAt }) => <RelativeTime time={updatedAt} /> },
]

function SkillList() {
  const { client, workspace, isAdmin } = useConsole()
  const skills = usePaged(SkillsDocument, { workspaceId: workspace.id }, (data) => data.skills)
  useLive(['SKILL', 'AGENT'], skills.reload)
  const upload = useUpload((files) => importSkills(client, workspace.id, files), skills.reload)
  const [creating, setCreating] = useState(false)
  const actions = isAdmin && (
    <div className="row">
      <PickButton upload={upload} folder>
        Import folder
      </PickButton>
      <Button variant="primary" icon="plus" onClick={() => setCreating(true)}>
        New skill
      </Button>
    </div>
  )
  return (
    <DropZone upload={upload}>
      <Page
        title="Skills"
        description="Know-how that an agent reads when a task calls for it."
        actions={Boolean(skills.data?.length) && actions}
      >
        <UploadStatus upload={upload} />
        <Loaded query={skills}>
          {(rows) =>
            rows.length > 0 ? (
              <Table label="Skills" rows={rows} columns={columns} />
            ) : (
              <Empty icon="skill" title="No skills yet" action={actions}>
                {isAdmin
                  ? 'Write one, or drop a folder with a SKILL.md here. Then give it to an agent.'
                  : 'Ask an admin to add one.'}
              </Empty>
            )
          }
        </Loaded>
        <LoadMore list={skills} />
        {creating && <SkillDialog onSave={(id) => navigate(`#/skills/${id}`)} onClose={() => setCreating(false)} />}
      </Page>
    </DropZone>
  )
}
