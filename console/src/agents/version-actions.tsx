import { useState } from 'react'
import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { Button, LinkButton } from '../ui/button.js'
import { Confirm } from '../ui/confirm.js'
import { toast } from '../ui/toast.js'
import type { VersionFragment, WholeVersionFragment } from './versions.generated.js'
import { PublishVersionDocument } from './versions.generated.js'

/** Asks first, since a publication reaches every user at once. */
export function PublishButton({
  version,
  onPublished,
}: {
  version: Pick<VersionFragment, 'id' | 'number' | 'draft'>
  onPublished?(): void
}) {
  const mutate = useMutate('AGENT')
  const [asking, setAsking] = useState(false)
  const deed = version.draft ? 'Publish' : 'Go back to'
  async function publish() {
    await mutate(PublishVersionDocument, { versionId: version.id })
    toast(`Version ${version.number} is in use.`)
    onPublished?.()
  }

  return (
    <>
      <Button variant="primary" onClick={() => setAsking(true)}>
        {deed} version {version.number}
      </Button>
      {asking && (
        <Confirm
          title={`${deed} version ${version.number}?`}
          submit="Publish"
          danger={false}
          onConfirm={publish}
          onClose={() => setAsking(false)}
        >
          <p>
            New tasks run on it from now on. It takes the place of all the settings and skills of the version in use, to
            which you can go back.
          </p>
        </Confirm>
      )}
    </>
  )
}

export function VersionActions({ version, onPublished }: { version: WholeVersionFragment; onPublished(): void }) {
  const { id, agent } = version
  if (!useConsole().mayAdminister) return null
  return (
    <div className="row wrap">
      {!version.published && (
        <>
          <PublishButton version={version} onPublished={onPublished} />
          <LinkButton icon="chat" href={`#/chat?version=${id}`}>
            Chat with it
          </LinkButton>
        </>
      )}
      {agent.runtimeMode !== 'LOCAL' && (
        <LinkButton icon="check" href={`#/agents/${agent.id}?tab=evals&tested=${id}`}>
          Evals
        </LinkButton>
      )}
    </div>
  )
}
