import { useMemo } from 'react'
import type { Client } from 'runwire/client'
import { useLoad } from '../data/use-load.js'
import { Button } from '../ui/button.js'
import { Empty, Failure, Loading } from '../ui/states.js'
import { Toasts } from '../ui/toast.js'
import { Context, chosenWorkspace } from './context.js'
import { Layout } from './layout.js'
import { ViewerDocument } from './shell.generated.js'
import { SignIn } from './sign-in.js'
import { signOut, useSignIn } from './sign-in-state.js'
import { useAppliedTheme } from './theme-switch.js'
import { useChanges } from './use-changes.js'

export function App() {
  const { client, notice } = useSignIn()
  useAppliedTheme()
  return (
    <>
      {client ? <SignedIn client={client} /> : <SignIn notice={notice} />}
      <Toasts />
    </>
  )
}

function SignedIn({ client }: { client: Client }) {
  const { data, error, reload } = useLoad(client, () => client.request(ViewerDocument))
  const chosen = chosenWorkspace.useValue()
  const workspace = data?.workspaces.find(({ id }) => id === chosen) ?? data?.workspaces[0]
  const changes = useChanges(client, workspace?.id, reload)
  const context = useMemo(() => {
    if (!data || !workspace) return
    const [isAdmin, mayWrite] = [workspace.viewerRole !== 'MEMBER', !data.viewerToken?.readOnly]
    return { ...data, client, workspace, changes, isAdmin, mayWrite, mayAdminister: isAdmin && mayWrite }
  }, [data, client, workspace, changes])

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
