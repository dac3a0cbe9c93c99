import { usePaged } from '../data/use-query.js'
import { addressWith, navigate, useParam } from '../shell/route.js'
import { RelativeTime } from '../ui/relative-time.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { namesThatDiffer, versionInWords } from './settings-in-words.js'
import { VersionDialog } from './version-dialog.js'
import { AgentVersionsDocument, type VersionFragment } from './versions.generated.js'

type Row = VersionFragment & { earlier?: VersionFragment }

const changesOf = (row: Row) =>
  row.earlier
    ? namesThatDiffer(versionInWords(row.earlier), versionInWords(row)).join(', ') || 'A skill'
    : 'The first version'

const columns: Column<Row>[] = [
  {
    header: 'Version',
    cell: ({ id, number, published, note, earlier }) => (
      <Named
        name={`Version ${number}${published ? ' (in use)' : ''}`}
        href={addressWith({ version: id, from: earlier?.id ?? null })}
      >
        {note}
      </Named>
    ),
  },
  { header: 'When', cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Changed', cell: (row) => <Short text={changesOf(row)} /> },
  { header: 'By', cell: ({ author }) => <Short text={author?.name ?? 'Unknown'} /> },
]

/** The list is read again when `publishedId` changes, and not whenever the agent takes a task. */
export function AgentHistory(variables: { id: string; publishedId: string }) {
  const versions = usePaged(AgentVersionsDocument, variables, (data) => data.agent?.versions)
  const [[opened], [from]] = [useParam('version'), useParam('from')]
  const rows = versions.data?.map((version, index, all) => ({ ...version, earlier: all[index + 1] }))
  // The last of a page is shown with the next, which holds the one to compare it with.
  const data = versions.more ? rows?.slice(0, -1) : rows
  const close = () => navigate(addressWith({ version: null, from: null }), { replace: true })
  return (
    <>
      <Table label="Versions" list={{ ...versions, data }} columns={columns} />
      {opened && <VersionDialog id={opened} from={from} onClose={close} />}
    </>
  )
}
