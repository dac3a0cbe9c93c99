import { useState } from 'react'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Button } from '../ui/button.js'
import { CopyButton } from '../ui/copy-button.js'
import { Source } from '../ui/details.js'
import { Dialog } from '../ui/dialog.js'
import { Loaded } from '../ui/states.js'
import { BuildRequestDocument } from './chat.generated.js'

function Body({ id }: { id: string }) {
  return (
    <Loaded query={useQuery(BuildRequestDocument, { id })}>
      {({ node }) => {
        const request = node?.__typename === 'ContextBuild' && node.request
        if (!request)
          return (
            <p className="muted">
              It cannot be rebuilt: something that went into it is gone, or it is older than this feature.
            </p>
          )
        const text = JSON.stringify(request, null, 2)
        return (
          <div className="stack">
            <div className="row">
              <span className="grow muted small">As the provider was sent it. Files stand as references.</span>
              <CopyButton text={text} label="Copy the request" />
            </div>
            <Source text={text} />
          </div>
        )
      }}
    </Loaded>
  )
}

/** It is read only when it is opened. */
export function ExactRequest({ id }: { id: string }) {
  const [open, setOpen] = useState(false)
  if (!useConsole().isAdmin) return null
  return (
    <>
      <Button icon="code" className="exact-request" onClick={() => setOpen(true)}>
        Show the exact request
      </Button>
      {open && (
        <Dialog wide title="The exact request" onClose={() => setOpen(false)}>
          <Body id={id} />
        </Dialog>
      )}
    </>
  )
}
