import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { addressWith, navigate, useParam } from '../shell/route.js'
import { RelativeTime } from '../ui/relative-time.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { namesThatDiffer, versionInWords } from './settings-in-words.js'
import { VersionDialog } from './version-dialog.js'
import { recordInWords, versionName } from './version-record.js'
import type { RecordFragment } from './versions.generated.js'
import { AgentVersionsDocument, type VersionFragment } from './versions.generated.js'

type Row = VersionFragment & RecordFragment & { earlier?: VersionFragment }

const changesOf = (row: Row) =>
  row.earlier
    ? namesThatDiffer(versionInWords(row.earlier), versionInWords(row)).join(', ') || 'No setting'
    : 'The first version'

const columns: Column<Row>[] = [
  {
    header: 'Version',
    cell: (row) => (
      <Named name={versionName(row)} href={addressWith({ version: row.id, from: row.earlier?.id ?? null })}>
        {row.note}
      </Named>
    ),
  },
  { header: 'When', cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Changed', cell: (row) => <Short text={changesOf(row)} /> },
  { header: 'By', cell: ({ author }) => <Short text={author?.name ?? 'Unknown'} /> },
]

const recordColumns = ['Ratings', 'Failed', 'Cost per task', 'Median time'].map(
  (header): Column<Row> => ({ header, cell: (row) => recordInWords(row)[header], wideOnly: true }),
)

/** The list is read again when `publishedId` changes, and not whenever the agent takes a task. */
export function AgentHistory(variables: { id: string; publishedId: string }) {
  const versions = usePaged(AgentVersionsDocument, variables, (data) => data.agent?.versions)
  const [[opened], [from]] = [useParam('version'), useParam('from')]
  const { isAdmin } = useConsole()
  // A draft is set beside the version that it would replace, and any other beside the one that was published before it.
  const rows = versions.data?.map((version, index, all) => ({
    ...version,
    earlier:
      (version.draft && all.find(({ published }) => published)) || all.slice(index + 1).find(({ draft }) => !draft),
  }))
  // The last of a page is shown with the next, which holds the one to compare it with.
  const data = versions.more ? rows?.slice(0, -1) : rows
  const close = () => navigate(addressWith({ version: null, from: null }), { replace: true })
  return (
    <>
      <Table
        label="Versions"
        list={{ ...versions, data }}
        columns={isAdmin ? [...columns, ...recordColumns] : columns}
      />
      {opened && <VersionDialog id={opened} from={from} choices={versions.data ?? []} onClose={close} />}
    </>
  )
}
