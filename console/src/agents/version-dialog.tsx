import { useQuery } from '../data/use-query.js'
import { useParam } from '../shell/route.js'
import { Facts, Source } from '../ui/details.js'
import { Dialog } from '../ui/dialog.js'
import { Field, optionsOf } from '../ui/field.js'
import { Loaded, Missing } from '../ui/states.js'
import { Difference } from './difference.js'
import { namesThatDiffer, settingsInWords, skillsInWords, versionInWords } from './settings-in-words.js'
import { VersionActions } from './version-actions.js'
import { recordInWords, versionName } from './version-record.js'
import type { VersionFragment } from './versions.generated.js'
import { VersionPairDocument, type VersionPairQuery, type WholeVersionFragment } from './versions.generated.js'

const asVersion = (node?: VersionPairQuery['version']) => (node?.__typename === 'AgentVersion' ? node : undefined)

interface DialogProps {
  id: string
  /** The version to compare it with, or empty. */
  from: string
  choices: VersionFragment[]
  onClose(): void
}

export function VersionDialog({ id, from, choices, onClose }: DialogProps) {
  const [, setFrom] = useParam('from')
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
              <VersionActions version={version} onPublished={onClose} />
              <Facts className="agent-facts" of={recordInWords(version)} />
              <Field label="Compare with">
                <select value={from} onChange={({ target }) => setFrom(target.value)}>
                  <option value="">No other version</option>
                  {optionsOf(
                    choices.flatMap((other) => (other.id === id ? [] : { id: other.id, name: versionName(other) })),
                  )}
                </select>
              </Field>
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
