import './chat.css'
import { useConsole } from '../shell/context.js'
import { useDrawer } from '../shell/use-drawer.js'
import { Button } from '../ui/button.js'
import { Empty } from '../ui/states.js'
import { NewChat } from './new-chat.js'
import { SessionList } from './session-list.js'
import { SessionView } from './session-view.js'

export function ChatPage({ id }: { id?: string }) {
  const { mayWrite } = useConsole()
  const list = useDrawer()
  const listButton = <Button icon="panel" label="Sessions" className="list-button" {...list.button} />
  return (
    <div className="chat" data-list-open={list.open}>
      <SessionList ref={list.panel} currentId={id} />
      {id ? (
        <SessionView key={id} id={id} listButton={listButton} />
      ) : mayWrite ? (
        <NewChat listButton={listButton} />
      ) : (
        <section className="conversation">
          <header className="bar">{listButton}</header>
          <Empty icon="chat" title="Choose a session">
            Your token is read-only, so it cannot start one.
          </Empty>
        </section>
      )}
    </div>
  )
}
