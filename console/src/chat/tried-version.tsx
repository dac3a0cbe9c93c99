import { useContext } from 'react'
import { versionName } from '../agents/version-record.js'
import { useQuery } from '../data/use-query.js'
import { useParam } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { Notice } from '../ui/states.js'
import { TriedVersionDocument } from './chat.generated.js'
import { SessionContext } from './rights.js'

/** The version that the address names. An admin's messages then run on it, and not on the published one. */
export function useTriedVersion() {
  const [id] = useParam('version')
  const node = useQuery(TriedVersionDocument, { id }).data?.node
  return { agentVersionId: id || undefined, version: node?.__typename === 'AgentVersion' ? node : undefined }
}

export function TriedVersionNotice({ agentVersionId, version }: ReturnType<typeof useTriedVersion>) {
  const [, choose] = useParam('version')
  const last = useContext(SessionContext)?.latest.nodes[0]?.agentVersion
  if (!agentVersionId && last?.draft)
    return (
      <Notice>
        <span className="grow">{versionName(last)} gave the last answer. The published version gives the next.</span>
        <Button onClick={() => choose(last.id)}>Go on with the draft</Button>
      </Notice>
    )
  return (
    agentVersionId && (
      <Notice tone="warning">
        <span className="grow">
          {version ? versionName(version) : 'Another version'} answers your messages here. Its tools act for real.
        </span>
        <Button onClick={() => choose('')}>Use the published version</Button>
      </Notice>
    )
  )
}
