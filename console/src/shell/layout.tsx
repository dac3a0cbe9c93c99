import { useEffect, useState } from 'react'
import { pages } from '../pages.js'
import { inWords } from '../ui/badge.js'
import { IconButton } from '../ui/button.js'
import { Icon } from '../ui/icon.js'
import { Empty } from '../ui/states.js'
import { useConsole } from './context.js'
import logo from './logo.svg'
import { navigate, useRoute } from './route.js'
import { serverUrl, signOut } from './sign-in-state.js'
import { setTheme, useTheme } from './theme.js'

const themes = ['system', 'light', 'dark'] as const

export function Layout() {
  const { workspace, workspaces, chooseWorkspace, isAdmin, viewer } = useConsole()
  const route = useRoute()
  const theme = useTheme()
  // Any move to another address closes the menu of a narrow window.
  const [menuOpenAt, setMenuOpenAt] = useState<object>()
  const menuOpen = menuOpenAt === route
  const allowed = pages.filter(({ adminOnly }) => isAdmin || !adminOnly)
  const page = route.page ? allowed.find(({ path }) => path === route.page) : allowed[0]
  useEffect(() => {
    document.title = page ? `${page.title} · Runwire` : 'Runwire'
  }, [page])

  return (
    <div className="layout">
      <header className="sidebar" data-open={menuOpen}>
        <div className="brand">
          <img src={logo} alt="" width={22} height={22} />
          <span className="grow">Runwire</span>
          <IconButton
            icon={menuOpen ? 'close' : 'menu'}
            label="Menu"
            aria-expanded={menuOpen}
            onClick={() => setMenuOpenAt(menuOpen ? undefined : route)}
          />
        </div>
        <div className="sidebar-body">
          <select
            aria-label="Workspace"
            value={workspace.id}
            onChange={({ target }) => {
              chooseWorkspace(target.value)
              navigate(`#/${page?.path ?? ''}`)
            }}
          >
            {workspaces.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <nav aria-label="Pages">
            {allowed.map(({ path, icon, title }) => (
              <a key={path} href={`#/${path}`} aria-current={path === page?.path ? 'page' : undefined}>
                <Icon name={icon} />
                {title}
              </a>
            ))}
            <a href={`${serverUrl}graphql`} className="sidebar-last">
              <Icon name="code" />
              GraphiQL
            </a>
          </nav>
          <fieldset className="segmented" aria-label="Theme">
            {themes.map((name) => (
              <IconButton
                key={name}
                icon={name}
                label={`Use the ${name} theme`}
                aria-pressed={name === theme}
                onClick={() => setTheme(name)}
              />
            ))}
          </fieldset>
          <div className="viewer">
            <div className="grow">
              <div className="truncate">{viewer.name}</div>
              <div className="muted small">{inWords(workspace.viewerRole)}</div>
            </div>
            <IconButton icon="sign-out" label="Sign out" onClick={() => signOut()} />
          </div>
        </div>
      </header>
      <main key={`${viewer.id} ${workspace.id}`}>
        {page ? (
          <page.component id={route.id} />
        ) : (
          <Empty icon="search" title="No such page" action={<a href="#/">Go to the first page</a>}>
            The address is wrong, or the page is for admins.
          </Empty>
        )}
      </main>
    </div>
  )
}
