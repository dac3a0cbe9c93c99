import { useQuery } from '../data/use-query.js'
import { Facts, Source } from '../ui/details.js'
import { Dialog } from '../ui/dialog.js'
import { Loaded, Missing } from '../ui/states.js'
import { Difference } from './difference.js'
import { namesThatDiffer, settingsInWords, skillsInWords, versionInWords } from './settings-in-words.js'
import { VersionPairDocument, type VersionPairQuery, type WholeVersionFragment } from './versions.generated.js'

const asVersion = (node?: VersionPairQuery['version']) => (node?.__typename === 'AgentVersion' ? node : undefined)

/** `from` is the version to compare it with, and empty for the first. */
export function VersionDialog({ id, from, onClose }: { id: string; from: string; onClose(): void }) {
  const query = useQuery(VersionPairDocument, { id, from: from || id })
  const [version, earlier] = [asVersion(query.data?.version), asVersion(query.data?.earlier)]
  return (
    <Dialog wide title={`Version ${version?.number ?? ''}`} onClose={onClose}>
      <Loaded query={query}>
        {() =>
          version ? (
            <div className="stack">
              <p className="muted">
                {[version.author?.name, new Date(version.createdAt).toLocaleString()].filter(Boolean).join(' · ')}
              </p>
              {version.note && <p>{version.note}</p>}
              {from && earlier && <Changes earlier={earlier} version={version} />}
              <Whole version={version} />
            </div>
          ) : (
            <Missing what="version" />
          )
        }
      </Loaded>
    </Dialog>
  )
}

/** A skill that came or went is named among the settings, so only the texts of those that stayed are compared. */
const comparedWith = (other: WholeVersionFragment, version: WholeVersionFragment) => ({
  ...versionInWords(version),
  ...skillsInWords(version.skills.filter(({ name }) => other.skills.some((skill) => skill.name === name))),
})

function Changes({ earlier, version }: Record<'earlier' | 'version', WholeVersionFragment>) {
  const [before, after] = [comparedWith(version, earlier), comparedWith(earlier, version)]
  const names = namesThatDiffer(before, after)
  return (
    <section className="stack" aria-label="Changes">
      <h3>Changes from version {earlier.number}</h3>
      {names.map((name) => (
        <div key={name} className="field">
          <span className="muted small">{name}</span>
          <Difference before={before[name]} after={after[name]} />
        </div>
      ))}
      {names.length === 0 && <p className="muted">Nothing that the agent reads has changed.</p>}
    </section>
  )
}

const Whole = ({ version }: { version: WholeVersionFragment }) => (
  <section className="stack" aria-label="The whole version">
    <h3>The whole version</h3>
    <Facts className="agent-facts" of={settingsInWords(version)} />
    <div className="field">
      <span className="muted small">Instructions</span>
      <Source text={version.instructions || 'None'} />
    </div>
    {Object.entries(skillsInWords(version.skills)).map(([path, text = '']) => (
      <details key={path} className="version-file">
        <summary className="mono">{path}</summary>
        <Source text={text} />
      </details>
    ))}
  </section>
)
