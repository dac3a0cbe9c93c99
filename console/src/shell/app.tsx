import { QueryClientProvider } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { Client } from 'runwire/client'
import { newQueryClient } from '../data/queries.js'
import { useChanges } from '../data/use-changes.js'
import { useQueryOf } from '../data/use-query.js'
import { Button } from '../ui/button.js'
import { ShownSecret } from '../ui/secret-dialog.js'
import { Empty, Failure, Loading } from '../ui/states.js'
import { Toasts } from '../ui/toast.js'
import { Context, chosenWorkspace } from './context.js'
import { Layout } from './layout.js'
import { ViewerDocument } from './shell.generated.js'
import { SignIn } from './sign-in.js'
import { signOut, useSignIn } from './sign-in-state.js'
import { useAppliedTheme } from './theme-switch.js'

export function App() {
  const { client, notice } = useSignIn()
  // Nothing that one token has read is shown to the next.
  const signedIn = useMemo(() => ({ client, queries: newQueryClient(), key: Math.random() }), [client])
  useAppliedTheme()
  return (
    <QueryClientProvider key={signedIn.key} client={signedIn.queries}>
      {client ? <SignedIn client={client} /> : <SignIn notice={notice} />}
      <ShownSecret />
      <Toasts />
    </QueryClientProvider>
  )
}

function SignedIn({ client }: { client: Client }) {
  const { data, error, reload } = useQueryOf(client, ViewerDocument, {}, ['WORKSPACE'])
  const chosen = chosenWorkspace.useValue()
  const workspace = data?.workspaces.find(({ id }) => id === chosen) ?? data?.workspaces[0]
  useChanges(client, workspace?.id)
  const context = useMemo(() => {
    if (!data || !workspace) return
    const [isAdmin, mayWrite] = [workspace.viewerRole !== 'MEMBER', !data.viewerToken?.readOnly]
    return { ...data, client, workspace, isAdmin, mayWrite, mayAdminister: isAdmin && mayWrite }
  }, [data, client, workspace])

  if (context)
    return (
      <Context value={context}>
        <Layout />
      </Context>
    )
  return (
    <main className="gate">
      <div>
        {error && <Failure error={error} retry={reload} />}
        {data && <Empty title="No workspace">The console needs the token of a workspace's member.</Empty>}
        {data || error ? <Button onClick={() => signOut()}>Sign out</Button> : <Loading />}
      </div>
    </main>
  )
}
