import { useMemo, useState } from 'react'
import type { Client } from 'runwire/client'
import { Button } from '../ui/button.js'
import { Empty, Failure, Loading } from '../ui/states.js'
import { Toasts } from '../ui/toast.js'
import { useLoad } from '../ui/use-query.js'
import { Context } from './context.js'
import { Layout } from './layout.js'
import { ViewerDocument } from './shell.generated.js'
import { SignIn } from './sign-in.js'
import { signOut, useSignIn } from './sign-in-state.js'
import { useChanges } from './use-changes.js'

export function App() {
  const { client, notice } = useSignIn()
  return (
    <>
      {client ? <SignedIn client={client} /> : <SignIn notice={notice} />}
      <Toasts />
    </>
  )
}

function SignedIn({ client }: { client: Client }) {
  const { data, error, reload } = useLoad(client, () => client.request(ViewerDocument))
  const [chosen, setChosen] = useState(localStorage.getItem('runwire:workspace'))
  const workspace = data?.workspaces.find(({ id }) => id === chosen) ?? data?.workspaces[0]
  const changes = useChanges(client, workspace?.id, reload)
  const context = useMemo(() => {
    if (!data || !workspace) return null
    const chooseWorkspace = (id: string) => {
      localStorage.setItem('runwire:workspace', id)
      setChosen(id)
    }
    const isAdmin = workspace.viewerRole !== 'MEMBER'
    return { ...data, client, workspace, isAdmin, chooseWorkspace, reloadViewer: reload, changes }
  }, [data, client, workspace, reload, changes])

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
