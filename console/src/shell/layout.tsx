import { useEffect, useRef } from 'react'
import { pages } from '../pages.js'
import { Missing } from '../ui/states.js'
import { useConsole } from './context.js'
import { useRoute } from './route.js'
import { Sidebar } from './sidebar.js'

export function Layout() {
  const { workspace, isAdmin, viewer } = useConsole()
  const route = useRoute()
  const allowed = pages.filter(({ adminOnly }) => isAdmin || !adminOnly)
  const page = route.page ? allowed.find(({ path }) => path === route.page) : allowed[0]
  const main = useRef<HTMLElement>(null)
  useEffect(() => {
    document.title = page ? `${page.title} · Runwire` : 'Runwire'
    // The keyboard carries on in the new page, and not in the rest of the sidebar.
    if (!main.current?.contains(document.activeElement)) main.current?.focus()
  }, [page])

  return (
    <div className="layout">
      <Sidebar pages={allowed} current={page} />
      <main ref={main} key={`${viewer.id} ${workspace.id} ${page?.path}`} tabIndex={-1}>
        {page ? (
          <page.component id={route.id} />
        ) : (
          <Missing what="page" action={<a href="#/">Go to the first page</a>}>
            The address is wrong, or the page is for admins.
          </Missing>
        )}
      </main>
    </div>
  )
}
