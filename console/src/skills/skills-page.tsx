import './skills.css'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { CreateButton } from '../ui/dialog.js'
import { namesOf } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { DropZone } from '../upload/drop-zone.js'
import { FileButton } from '../upload/file-button.js'
import { UploadStatus } from '../upload/upload-status.js'
import { useUpload } from '../upload/use-upload.js'
import { importSkills } from './import-skills.js'
import { SkillDialog } from './skill-dialog.js'
import { SkillPage } from './skill-page.js'
import { SkillsDocument, type SkillsQuery } from './skills.generated.js'

export const SkillsPage = ({ id }: { id?: string }) => (id ? <SkillPage key={id} id={id} /> : <SkillList />)

const columns: Column<SkillsQuery['skills']['nodes'][number]>[] = [
  {
    header: 'Skill',
    cell: ({ id, name, description }) => (
      <Named name={name} href={`#/skills/${id}`}>
        {description}
      </Named>
    ),
  },
  { header: 'Agents', cell: ({ agents }) => <Short text={namesOf(agents)} /> },
  { header: 'Changed', wideOnly: true, cell: ({ updatedAt }) => <RelativeTime time={updatedAt} /> },
]

function SkillList() {
  const { client, workspace, mayAdminister } = useConsole()
  const skills = usePaged(SkillsDocument, { workspaceId: workspace.id }, (data) => data.skills, ['SKILL', 'AGENT'])
  const upload = useUpload((files, ask) => importSkills(client, workspace.id, files, ask), skills.reload)
  return (
    <Page
      title="Skills"
      description="Know-how that an agent reads when a task calls for it."
      actions={
        mayAdminister && (
          <>
            <FileButton folder disabled={upload.pending} onPick={upload.pick}>
              Import folder
            </FileButton>
            <CreateButton dialog={(close) => <SkillDialog onClose={close} />}>New skill</CreateButton>
            <DropZone label="Drop to import" onDrop={upload.drop} />
          </>
        )
      }
    >
      <UploadStatus upload={upload} />
      <Table
        label="Skills"
        list={skills}
        columns={columns}
        empty={
          <Empty icon="skill" title="No skills yet">
            {mayAdminister
              ? 'Write one, or drop a folder with a SKILL.md here. Then give it to an agent.'
              : 'Ask an admin to add one.'}
          </Empty>
        }
      />
    </Page>
  )
}
