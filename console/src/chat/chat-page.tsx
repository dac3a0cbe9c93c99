import './chat.css'
import { useState } from 'react'
import { useDrawer } from '../shell/use-drawer.js'
import { Button } from '../ui/button.js'
import { NewChat } from './new-chat.js'
import { SessionList } from './session-list.js'
import { SessionView } from './session-view.js'

export function ChatPage({ id }: { id?: string }) {
  const list = useDrawer()
  const [inspecting, setInspecting] = useState(false)
  const listButton = <Button icon="panel" label="Sessions" className="list-button" {...list.button} />
  return (
    <div className="chat" data-list-open={list.open}>
      <SessionList ref={list.panel} currentId={id} />
      {id ? (
        <SessionView key={id} id={id} listButton={listButton} inspecting={inspecting} onInspect={setInspecting} />
      ) : (
        <NewChat listButton={listButton} />
      )}
    </div>
  )
}
