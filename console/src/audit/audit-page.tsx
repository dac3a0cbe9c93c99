import type { Live } from '../data/queries.js'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Page } from '../ui/page.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { AuditLogDocument, type EntryFragment } from './audit.generated.js'
import { describeEntry } from './describe-entry.js'

/** An entry has no event of its own: most come with a change, and a tool's call with none. */
const live: Live = [
  'TIME',
  'AGENT',
  'KNOWLEDGE_DOC',
  'MEMBER',
  'RUNTIME',
  'SESSION',
  'SKILL',
  'TASK',
  'TOKEN',
  'TRIGGER',
  'WEBHOOK',
  'WORKSPACE',
]

const inFull = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium' })

function Entry({ entry }: { entry: EntryFragment }) {
  const { deed, subject, particulars } = describeEntry(entry)
  return (
    <Named name={deed} note={particulars}>
      {subject.href ? <a href={subject.href}>{subject.name}</a> : subject.name}
    </Named>
  )
}

const columns: Column<EntryFragment>[] = [
  { header: 'What happened', cell: (entry) => <Entry entry={entry} /> },
  { header: 'Who', cell: ({ actor }) => <Short text={actor?.name ?? 'Someone who has left or been erased'} /> },
  { header: 'When', cell: ({ createdAt }) => <time dateTime={createdAt}>{inFull.format(new Date(createdAt))}</time> },
]

export function AuditPage() {
  const workspaceId = useConsole().workspace.id
  const list = usePaged(AuditLogDocument, { workspaceId }, (data) => data.auditLog, live, { newestFirst: true })
  return (
    <Page title="Audit log" description="Who changed what in this workspace, and which tools its agents called.">
      <Table label="Audit log" list={list} columns={columns} />
    </Page>
  )
}
