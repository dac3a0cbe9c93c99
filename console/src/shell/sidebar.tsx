import type { PageEntry } from '../pages.js'
import { Button } from '../ui/button.js'
import { optionsOf } from '../ui/field.js'
import { inWords } from '../ui/format.js'
import { Icon } from '../ui/icon.js'
import { chosenWorkspace, useConsole } from './context.js'
import logo from './logo.svg'
import { navigate } from './route.js'
import { serverUrl, signOut } from './sign-in-state.js'
import { ThemeSwitch } from './theme-switch.js'
import { useDrawer } from './use-drawer.js'

/** A menu, in a narrow window. */
export function Sidebar({ pages, current }: { pages: PageEntry[]; current?: PageEntry }) {
  const { workspace, workspaces, viewer, mayWrite } = useConsole()
  const menu = useDrawer<HTMLDivElement>()
  const choose = (id: string) => {
    chosenWorkspace.set(id)
    navigate(`#/${current?.path ?? ''}`)
  }
  return (
    <header className="sidebar" data-open={menu.open}>
      <div className="brand">
        <img src={logo} alt="" width={22} height={22} />
        <span className="grow">Runwire</span>
        <Button icon={menu.open ? 'close' : 'menu'} label="Menu" {...menu.button} />
      </div>
      <div ref={menu.panel} className="sidebar-body">
        <select aria-label="Workspace" value={workspace.id} onChange={({ target }) => choose(target.value)}>
          {optionsOf(workspaces)}
        </select>
        <nav aria-label="Pages">
          {pages.map(({ path, icon, title, badge: Badge }) => (
            <a key={path} href={`#/${path}`} aria-current={path === current?.path ? 'page' : undefined}>
              <Icon name={icon} />
              {title}
              {Badge && <Badge />}
            </a>
          ))}
          <a href={`${serverUrl}graphql`} className="sidebar-last">
            <Icon name="code" />
            GraphiQL
          </a>
        </nav>
        <ThemeSwitch />
        <div className="viewer">
          <div className="grow">
            <div className="truncate">{viewer.name}</div>
            <div className="muted small">
              {inWords(workspace.viewerRole)}
              {!mayWrite && ', read-only'}
            </div>
          </div>
          <Button icon="sign-out" label="Sign out" onClick={() => signOut()} />
        </div>
      </div>
    </header>
  )
}
